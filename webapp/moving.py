"""For migrations that hand a model from one app to another, with its rows."""

from typing import Any

from django.db import migrations
from django.db.migrations.operations.base import Operation


def adopt(old_app: str, new_app: str, *models: migrations.CreateModel) -> list[Operation]:
    """Rename the models' tables and content types. The old app then forgets them in a migration of its own."""
    for model in models:
        model.options["db_table"] = f"{old_app}_{model.name_lower}"

    def relabel(apps: Any, _: Any) -> None:
        types = apps.get_model("contenttypes", "ContentType").objects
        types.filter(app_label=old_app, model__in=[model.name_lower for model in models]).update(app_label=new_app)

    return [
        migrations.SeparateDatabaseAndState(state_operations=models),
        *(migrations.AlterModelTable(model.name, None) for model in models),
        migrations.RunPython(relabel),
    ]


def forget(*names: str) -> Operation:
    return migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel(name) for name in names])

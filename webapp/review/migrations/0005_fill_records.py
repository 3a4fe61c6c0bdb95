from typing import Any

from django.db import migrations


def fill(apps: Any, _: Any) -> None:
    """An outcome was the pair's, and did not say who copied. Each student gets it, marked as being that."""
    Case, Record = apps.get_model("review", "Case"), apps.get_model("review", "Record")
    closed = Case.objects.exclude(outcome="")
    rows = {row for side in "ab" for row in closed.values_list("pk", f"{side}__students", "outcome") if row[1]}
    Record.objects.bulk_create(
        Record(case_id=case, student_id=student, outcome=outcome, for_the_pair=True)
        for case, student, outcome in sorted(rows)
    )


class Migration(migrations.Migration):
    dependencies = [("review", "0004_student_records")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

"""An assignment's settings, drawn from the settings page's form so that both have the same fields and limits."""

from typing import Any, Literal

from pydantic import Field, create_model

from webapp.api.shapes import Input
from webapp.courses.models import Assignment
from webapp.languages import in_english
from webapp.scans.forms import SettingsForm


@in_english()
def _declare(field: Any, default: object) -> Any:
    kind: Any = type(default)
    if hasattr(field, "choices"):
        kind = Literal[tuple(value for value, _ in field.choices)]
    limits: dict[str, Any] = {"ge": field.min_value, "le": field.max_value} if hasattr(field, "min_value") else {}
    return kind, Field(default, description=str(field.help_text), **limits)


_fields = {name: _declare(SettingsForm.base_fields[name], value) for name, value in Assignment().all_settings.items()}


class Settings(create_model("Fields", __base__=Input, **_fields)):  # type: ignore[misc]
    """How an assignment is checked. Send only those that are to change."""

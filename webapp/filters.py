"""Forms that narrow a list, and are read from the page's address."""

from functools import cached_property
from typing import Any

from django import forms


class Filters(forms.Form):
    """No field is required. A value that makes no sense counts as empty, so an old link still opens the page."""

    @cached_property
    def chosen(self) -> dict[str, Any]:
        self.errors.clear()
        return {name: field.clean("") for name, field in self.fields.items()} | self.cleaned_data

    def offer(self, field: str, choices: list[tuple[Any, Any]]) -> None:
        select = self.fields[field]
        assert isinstance(select, forms.ChoiceField)
        select.choices = choices

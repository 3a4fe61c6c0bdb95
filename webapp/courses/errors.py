import errno
from typing import Any

from django import forms

from webapp.full_disk import NO_SPACE


class Refused(Exception):
    """What was asked for cannot be done. The message is for whoever asked."""


class NoSpace(Refused, OSError):
    """A refusal on a page, and a full disk like any other in a worker."""

    def __init__(self) -> None:
        super().__init__(str(NO_SPACE))
        self.errno = errno.ENOSPC


class OpenReferral(Exception):
    """The change would destroy the evidence for a referral that no reviewer has closed."""


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The form's data, or a refusal that gives its errors."""
    if not form.is_valid():
        raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data

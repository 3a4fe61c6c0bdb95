import json
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from plagcheck.intake.results import Columns
from plagcheck.reading import Limits
from webapp import local
from webapp.courses import uploads
from webapp.courses.errors import Refused
from webapp.courses.models import NAME_LENGTH, Course, Kind, Table

MANIFEST_BYTES_PER_FILE = 400  # on average, with its path
MANIFEST_MARKS_PER_FILE = 8  # each comma or opening bracket stands for a Python object; a file needs four

GROUPINGS = [
    ("auto", _("Work it out from the names")),
    ("files", _("Each file is a student")),
    ("folders", _("Each folder is a student")),
]


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=NAME_LENGTH, widget=forms.TextInput({"dir": "auto", "autocomplete": "off"})
    )


class UploadForm(forms.Form):
    """The page's script sends a manifest, and the files afterwards. Without it, the files come with the form."""

    grouping = forms.ChoiceField(
        label=_("Who is who"),
        help_text=_("For students' work that is not a platform's download."),
        choices=GROUPINGS,
        required=False,
    )

    def attached(self) -> list[tuple[str, "UploadedFile[bytes]"]]:
        return [(kind, file) for kind in Kind.values for file in self.files.getlist(kind)] if self.files else []

    def clean(self) -> dict[str, Any]:
        if manifest := self.files.get("manifest"):
            files = _read_manifest(manifest)
        else:
            files = [uploads.Announced(file.name or "", file.size or 0, kind) for kind, file in self.attached()]
        try:
            uploads.check_limits(files)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return self.cleaned_data | {"files": files, "grouping": self.cleaned_data.get("grouping") or "auto"}


def _read_manifest(manifest: "UploadedFile[bytes]") -> list[uploads.Announced]:
    """Parsed, a list takes many times its size, so one that is too long for the limit on files is refused unread."""
    most = Limits.from_env().files
    content = manifest.read(most * MANIFEST_BYTES_PER_FILE + 1)
    if manifest.read(1) or sum(map(content.count, b",{[")) > most * MANIFEST_MARKS_PER_FILE:
        too_many = gettext(
            "Too many files: the limit is %(limit)s. Send them in several parts; they are checked together."
        )
        raise forms.ValidationError(too_many % {"limit": local.number(most)})
    try:
        files = [uploads.Announced(**entry) for entry in json.loads(content)]
        if all(
            isinstance(f.path, str) and type(f.size) is int and f.size >= 0 and f.kind in Kind.values for f in files
        ):
            return files
    except (ValueError, TypeError):
        pass
    raise forms.ValidationError(gettext("The list of files did not arrive whole. Reload the page and try again."))


class CheckForm(UploadForm):
    name = forms.CharField(
        label=_("Assignment"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"placeholder": _("Essay 1"), "dir": "auto", "autocomplete": "off"}),
        error_messages={"required": _("Give the assignment a name.")},
    )
    course = forms.CharField(
        label=_("Course"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput(
            {"placeholder": _("Pick one, or type a new name"), "list": "courses", "dir": "auto", "autocomplete": "off"}
        ),
        error_messages={"required": _("Pick a course, or type the name of a new one.")},
    )
    task = forms.CharField(
        label=_("Or paste the task"), required=False, widget=forms.Textarea({"rows": 3, "dir": "auto"})
    )


class TextForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind, "") for kind in Kind if kind != Kind.WORK], widget=forms.HiddenInput)
    text = forms.CharField(label=_("Text"), widget=forms.Textarea({"rows": 6, "dir": "auto"}))
    name = forms.CharField(label=_("Name (optional)"), max_length=NAME_LENGTH, required=False)


class CourseForm(forms.ModelForm[Course]):
    class Meta:
        model = Course
        fields = ["name", "names_in_emails"]
        labels = {"name": _("Name"), "names_in_emails": _("Put students' names and the PDF report in emails")}
        help_texts = {
            "names_in_emails": _(
                "Otherwise an email has only figures and links. With this on, names and passages of "
                "students' work leave this server, and deleting them here does not delete those copies."
            )
        }


class ColleagueForm(forms.Form):
    email = forms.EmailField(label=_("A colleague's email address"))


class ColumnsForm(forms.Form):
    """One choice for each column of an answer table."""

    ROLES = [("", _("Leave out")), ("names", _("Name")), ("email", _("Email")), ("answers", _("Answer to compare"))]

    def __init__(self, table: Table, data: Any = None) -> None:
        super().__init__(data)
        role_of = {n: role for role in ("names", "answers") for n in table.columns[role]}
        role_of[table.columns["email"]] = "email"
        for number, header in enumerate(table.headers):
            self.fields[f"column_{number}"] = forms.ChoiceField(
                label=header or gettext("Column %(number)d") % {"number": number + 1},
                help_text=table.example[number],
                choices=self.ROLES,
                initial=role_of.get(number, ""),
                required=False,
            )

    def having(self, role: str) -> tuple[int, ...]:
        return tuple(number for number, name in enumerate(self.fields) if self.cleaned_data.get(name) == role)

    def chosen(self) -> Columns:
        return Columns(self.having("names"), next(iter(self.having("email")), None), self.having("answers"))

    def clean(self) -> None:
        if not self.having("answers"):
            raise forms.ValidationError(gettext("Choose at least one column of answers to compare."))
        if len(self.having("email")) > 1:
            raise forms.ValidationError(gettext("Only one column can hold the email address."))

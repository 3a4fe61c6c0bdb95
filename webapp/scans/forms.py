"""What a teacher can ask of a report, and change about a check."""

from collections.abc import Sequence

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from plagcheck.matching.settings import WEIGHTINGS
from webapp.filters import Filters
from webapp.scans.rulings import Decision

LONGEST_QUERY = 200_000  # characters; a thesis of 30,000 words
WEIGHTING_NOTES = {
    "sublinear": _("repeats count less and less"),
    "sklearn": _("scikit-learn's default"),
    "lucene": _("square root of the count"),
    "classic": _("count × log₁₀(N/df)"),
    "tidy": _("share of words × ln(N/df)"),
    "counts": _("plain counts, no idf"),
}
WEIGHTING_CHOICES = [(name, format_lazy("{}: {}", name, WEIGHTING_NOTES[name])) for name in WEIGHTINGS]


def threshold_field(label: StrOrPromise, help_text: StrOrPromise = "", *, required: bool = True) -> forms.FloatField:
    widget = forms.NumberInput({"step": "0.01"})
    return forms.FloatField(
        label=label, help_text=help_text, min_value=0.01, max_value=1, required=required, widget=widget
    )


def choice_field(label: StrOrPromise, choices: Sequence[tuple[str, StrOrPromise]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False)


def search_field(label: StrOrPromise) -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=forms.SearchInput({"dir": "auto"}))


class PairFilters(Filters):
    q = search_field(_("Name or rare term"))
    show = choice_field(
        _("Show"),
        [
            ("", _("Worth a look")),
            ("wording", _("Wording only")),
            ("paraphrase", _("With paraphrase")),
            ("sources", _("With a source")),
            ("near", _("Not flagged")),
        ],
    )
    decision = choice_field(_("Decision"), [("", _("Any")), *Decision.choices])
    sort = choice_field(
        _("Sort by"), [("", _("Score")), ("share", _("Share")), ("cosine", _("Cosine")), ("name", _("Name"))]
    )
    group = forms.IntegerField(required=False, widget=forms.HiddenInput)  # any one of its members
    score = threshold_field(_("Score"), required=False)
    cosine = threshold_field(_("Cosine"), required=False)


class StudentFilters(Filters):
    q = search_field(_("Name"))
    show = choice_field(
        _("Show"),
        [
            ("", _("Everybody")),
            ("flagged", _("In a flagged pair")),
            ("notices", _("With notices")),
            ("left", _("Not compared")),
        ],
    )
    sort = choice_field(
        _("Sort by"), [("", _("Wording shared")), ("top_score", _("Score")), ("name", _("Name")), ("words", _("Words"))]
    )


class TermFilters(Filters):
    weighting = choice_field(_("Weighting"), WEIGHTING_CHOICES)


class SearchForm(forms.Form):
    query = forms.CharField(
        label=_("Paste a sentence or a whole document"),
        max_length=LONGEST_QUERY,
        widget=forms.Textarea({"rows": 4, "dir": "auto"}),
    )
    weighting = choice_field(_("Weighting"), WEIGHTING_CHOICES)


class SettingsForm(forms.Form):
    score_threshold = threshold_field(
        _("Score threshold"),
        _(
            "The score, from 0 to 1, measures what two texts share that the rest of the class does not. "
            "A lower threshold finds more copies, and flags more honest pairs."
        ),
    )
    cosine_threshold = threshold_field(
        _("Cosine threshold"),
        _("A pair is also flagged when its vocabulary is this alike. Two identical texts have 1."),
    )
    shortest_passage = forms.IntegerField(
        label=_("Shortest passage"),
        min_value=4,
        max_value=1000,
        help_text=_("In matching words. Anything shorter is taken for a common phrase."),
    )
    weighting = forms.ChoiceField(
        label=_("Weighting"), choices=WEIGHTING_CHOICES, help_text=_("How words are weighted (TF-IDF) for cosine.")
    )
    paraphrase = forms.BooleanField(
        label=_("Look for paraphrase"),
        help_text=_("Finds texts that say the same things in the same order in other words. It takes longer."),
        required=False,
    )
    set_aside_templates = forms.BooleanField(
        label=_("What you handed out"), help_text=_("Your templates, and passages that you set aside."), required=False
    )
    set_aside_quotations = forms.BooleanField(
        label=_("Quotations"), help_text=_("Text in quotation marks."), required=False
    )
    set_aside_references = forms.BooleanField(
        label=_("Reference lists"), help_text=_("Entries of a bibliography, with or without a heading."), required=False
    )
    set_aside_common = forms.BooleanField(
        label=_("Text common to the class"),
        help_text=_("Wording that more than half of the class has, which was probably handed out."),
        required=False,
    )


class PassageForm(forms.Form):
    start = forms.IntegerField()
    end = forms.IntegerField()
    seen = forms.CharField()

"""What a teacher can ask of a report, and change about a check."""

from collections.abc import Mapping
from typing import Any

from django import forms

from plagcheck.matching.settings import WEIGHTINGS
from webapp.scans.rulings import Decision

LONGEST_QUERY = 200_000  # characters; a thesis of 30,000 words
WEIGHTING_NOTES = {
    "sublinear": "repeats count less and less",
    "sklearn": "scikit-learn's default",
    "lucene": "square root of the count",
    "classic": "count × log₁₀(N/df)",
    "tidy": "share of words × ln(N/df)",
    "counts": "plain counts, no idf",
}
WEIGHTING_CHOICES = [(name, f"{name}: {WEIGHTING_NOTES[name]}") for name in WEIGHTINGS]


def threshold_field(label: str, help_text: str = "", *, required: bool = True) -> forms.FloatField:
    widget = forms.NumberInput({"step": "0.01"})
    return forms.FloatField(
        label=label, help_text=help_text, min_value=0.01, max_value=1, required=required, widget=widget
    )


def choice_field(label: str, choices: list[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False)


def search_field(label: str) -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=forms.SearchInput({"dir": "auto"}))


class Filters(forms.Form):
    """Read from the address. A value that makes no sense is left out, so an old link still opens the page."""

    def __init__(self, query: Mapping[str, Any]) -> None:
        super().__init__(query)
        self.chosen: dict[str, Any] = dict.fromkeys(self.fields)
        self.is_valid()
        self.chosen |= self.cleaned_data
        self.errors.clear()


class PairFilters(Filters):
    q = search_field("Name or rare term")
    show = choice_field(
        "Show",
        [
            ("", "Worth a look"),
            ("wording", "Wording only"),
            ("paraphrase", "With paraphrase"),
            ("sources", "With a source"),
            ("near", "Not flagged"),
        ],
    )
    decision = choice_field("Decision", [("", "Any"), *Decision.choices])
    sort = choice_field("Sort by", [("", "Score"), ("share", "Share"), ("cosine", "Cosine"), ("name", "Name")])
    group = forms.IntegerField(required=False, widget=forms.HiddenInput)  # any one of its members
    score = threshold_field("Score", required=False)
    cosine = threshold_field("Cosine", required=False)


class StudentFilters(Filters):
    q = search_field("Name")
    show = choice_field(
        "Show",
        [("", "Everybody"), ("flagged", "In a flagged pair"), ("notices", "With notices"), ("left", "Not compared")],
    )
    sort = choice_field(
        "Sort by", [("", "Wording shared"), ("top_score", "Score"), ("name", "Name"), ("words", "Words")]
    )


class TermFilters(Filters):
    weighting = choice_field("Weighting", WEIGHTING_CHOICES)


class SearchForm(forms.Form):
    query = forms.CharField(
        label="Paste a sentence or a whole document",
        max_length=LONGEST_QUERY,
        widget=forms.Textarea({"rows": 4, "dir": "auto"}),
    )
    weighting = choice_field("Weighting", WEIGHTING_CHOICES)


class SettingsForm(forms.Form):
    score_threshold = threshold_field(
        "Score threshold",
        "The score, from 0 to 1, measures what two texts share that the rest of the class does not. "
        "A lower threshold finds more copies, and flags more honest pairs.",
    )
    cosine_threshold = threshold_field(
        "Cosine threshold", "A pair is also flagged when its vocabulary is this alike. Two identical texts have 1."
    )
    shortest_passage = forms.IntegerField(
        min_value=4, max_value=1000, help_text="In matching words. Anything shorter is taken for a common phrase."
    )
    weighting = forms.ChoiceField(choices=WEIGHTING_CHOICES, help_text="How words are weighted (TF-IDF) for cosine.")
    paraphrase = forms.BooleanField(
        label="Look for paraphrase",
        help_text="Finds texts that say the same things in the same order in other words. It takes longer.",
        required=False,
    )
    set_aside_templates = forms.BooleanField(
        label="What you handed out", help_text="Your templates, and passages that you set aside.", required=False
    )
    set_aside_quotations = forms.BooleanField(label="Quotations", help_text="Text in quotation marks.", required=False)
    set_aside_references = forms.BooleanField(
        label="Reference lists", help_text="Entries of a bibliography, with or without a heading.", required=False
    )
    set_aside_common = forms.BooleanField(
        label="Text common to the class",
        help_text="Wording that more than half of the class has, which was probably handed out.",
        required=False,
    )


class PassageForm(forms.Form):
    start = forms.IntegerField()
    end = forms.IntegerField()
    seen = forms.CharField()

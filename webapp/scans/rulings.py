"""What people can make of a pair. A report shows it, and the review app keeps it."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Decision(models.TextChoices):
    """From the least to the most serious."""

    OPEN = "open", pgettext_lazy("decision", "Open")
    NO_CONCERN = "no_concern", _("No concern")
    PERMITTED = "permitted", _("Permitted collaboration")
    POOR_PRACTICE = "poor_practice", _("Poor practice")
    REFERRED = "referred", _("Referred")


class Outcome(models.TextChoices):
    """How a reviewer closes a referral."""

    DISMISSED = "dismissed", _("Dismissed")
    POOR_PRACTICE = "poor_practice", _("Poor practice only")
    UPHELD = "upheld", _("Upheld")


_DECISIONS = {
    "open": pgettext_lazy("ruling in a sentence", "open"),
    "no_concern": pgettext_lazy("ruling in a sentence", "no concern"),
    "permitted": pgettext_lazy("ruling in a sentence", "permitted collaboration"),
    "poor_practice": pgettext_lazy("ruling in a sentence", "poor practice"),
    "referred": pgettext_lazy("ruling in a sentence", "referred"),
}
_OUTCOMES = {
    "dismissed": pgettext_lazy("ruling in a sentence", "dismissed"),
    "poor_practice": pgettext_lazy("ruling in a sentence", "poor practice only"),
    "upheld": pgettext_lazy("ruling in a sentence", "upheld"),
}


def decision_words(decision: str) -> str:
    """For the middle of a sentence. A label cannot just be put in lower case: German nouns keep their capital."""
    return str(_DECISIONS[decision])


def outcome_words(outcome: str) -> str:
    return str(_OUTCOMES[outcome])

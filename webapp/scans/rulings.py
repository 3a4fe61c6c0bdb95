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

"""What people can make of a pair. A report shows it, and the review app keeps it."""

from django.db import models


class Decision(models.TextChoices):
    """From the least to the most serious."""

    OPEN = "open", "Open"
    NO_CONCERN = "no_concern", "No concern"
    PERMITTED = "permitted", "Permitted collaboration"
    POOR_PRACTICE = "poor_practice", "Poor practice"
    REFERRED = "referred", "Referred"


class Outcome(models.TextChoices):
    """How a reviewer closes a referral."""

    DISMISSED = "dismissed", "Dismissed"
    POOR_PRACTICE = "poor_practice", "Poor practice only"
    UPHELD = "upheld", "Upheld"

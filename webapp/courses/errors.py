import errno

from webapp.full_disk import NO_SPACE


class Refused(Exception):
    """What was asked for cannot be done. The message is for the teacher."""


class NoSpace(Refused, OSError):
    """A refusal on a page, and a full disk like any other in a worker."""

    def __init__(self) -> None:
        super().__init__(str(NO_SPACE))
        self.errno = errno.ENOSPC


class OpenReferral(Exception):
    """The change would destroy the evidence for a referral that no reviewer has closed."""

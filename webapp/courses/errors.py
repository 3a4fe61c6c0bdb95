import errno


class Refused(Exception):
    """What was asked for cannot be done. The message is for the teacher."""


class NoSpace(Refused, OSError):
    """A refusal on a page, and a full disk like any other in a worker."""

    def __init__(self) -> None:
        super().__init__(
            "The server has no room left for files. Earlier uploads are safe. "
            "Ask your administrator to free some disk space, then try again."
        )
        self.errno = errno.ENOSPC

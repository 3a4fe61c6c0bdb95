class Refused(Exception):
    """What was asked for cannot be done. The message is for the teacher."""


class NoSpace(Refused):
    def __init__(self) -> None:
        super().__init__(
            "The server has no room left for files. Earlier uploads are safe. "
            "Ask your administrator to free some disk space, then try again."
        )

"""What went wrong on the server, in words for the teacher."""

from plagcheck.messages import gettext_noop as _

SENTENCES = {
    "file_missing": _(
        "The stored file could not be found. Ask your administrator to look at the file store, then check again."
    ),
}

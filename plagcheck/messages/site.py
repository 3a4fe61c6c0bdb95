"""What went wrong on the server, in words for the teacher."""

from plagcheck.messages import gettext_noop as _

SENTENCES = {
    "file_missing": _(
        "The stored file could not be found. Ask your administrator to look at the file store, then check again."
    ),
    "check_failed": _("{where} {why} Nothing that was uploaded is lost."),
    # Where, for each stage of a check
    "stopped_waiting": _("The check stopped while waiting for a worker."),
    "stopped_unpacking": _("The check stopped while unpacking the upload."),
    "stopped_reading": _("The check stopped while reading the files."),
    "stopped_comparing": _("The check stopped while comparing the wording."),
    "stopped_embedding": _("The check stopped while reading for meaning."),
    "stopped_rewording": _("The check stopped while looking for paraphrase."),
    # Why
    "worker_died": _("The worker kept stopping, perhaps for lack of memory."),
    "out_of_memory": _("The server ran out of memory."),
    "disk_full": _("The server's disk is full."),
    "database_error": _("The database refused the work, or could not be reached."),
    "unexpected_error": _("The server met an error ({error}), which its log describes."),
    "out_of_time": _("It took more than the {seconds} seconds that one step is allowed."),
}

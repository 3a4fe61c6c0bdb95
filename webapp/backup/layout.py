"""What a backup is: a ZIP, so that each part has a checksum and any archive tool can open it."""

from pathlib import Path

from django.conf import settings
from django.core.files.storage import FileSystemStorage, default_storage
from django.core.management.base import CommandError
from django.db import connection

FORMAT = 1
MANIFEST = "plagcheck-backup.json"  # the format, the time, and the names of the files that the database needs
DATABASE = "plagcheck.sqlite3"
SECRET_KEY = "secret_key"
FILES = "files"


def require_embedded() -> None:
    if connection.vendor != "sqlite" or not isinstance(default_storage, FileSystemStorage):
        raise CommandError(
            "This command covers SQLite with files in a folder. For PostgreSQL or S3, see docs/deployment.md."
        )


def database_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def files_folder() -> Path:
    return Path(settings.MEDIA_ROOT)

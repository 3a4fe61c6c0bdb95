import signal
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from webapp.audit import log as audit
from webapp.backup.saving import save


class Command(BaseCommand):
    help = "Save the database, the files and the secret key as one ZIP. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("target", type=Path, help="a new file, or a folder in which to make a dated one")

    def handle(self, *args: Any, target: Path, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a stopped backup leaves no draft behind
        if target.is_dir():
            target /= f"plagcheck-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
        try:
            saved = save(target)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            raise CommandError(f"No backup was made at {target}: {error}") from None
        audit.record(None, audit.Action.EXPORT, format="backup", files=saved.files)
        size = filesizeformat(target.stat().st_size)
        self.stdout.write(f"Saved the database, the secret key and {saved.files:,} files in {target} ({size}).")
        if saved.missing:
            raise CommandError(
                f"The backup lacks {len(saved.missing):,} of the files that the database names, such as "
                f"{saved.missing[0]}: they are missing from the site too. Is PLAGCHECK_FILES_DIR set as for the site?"
            )

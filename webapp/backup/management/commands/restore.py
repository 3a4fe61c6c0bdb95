from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from webapp.backup.restoring import restore


class Command(BaseCommand):
    help = "Fill an empty data folder from a backup. Run it before `serve`."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("backup", type=Path, help="a file that `backup` made")

    def handle(self, *args: Any, backup: Path, **options: Any) -> None:
        try:
            count = restore(backup)
        except OSError as error:
            raise CommandError(f"{backup} could not be restored: {error}") from None
        self.stdout.write(f"Restored the database, the secret key and {count:,} files into {settings.DATA_DIR}.")

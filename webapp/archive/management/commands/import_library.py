from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from plagcheck.cli.output import Failure, inert
from webapp.archive import libraries
from webapp.archive.models import Library
from webapp.audit import log as audit
from webapp.courses.names import short


class Command(BaseCommand):
    help = "Add documents to one of the archive's libraries. After an interruption, run it again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="of the library, which is made if it is new")
        parser.add_argument("paths", type=Path, nargs="+", help="files, folders, ZIPs or .jsonl files")

    def handle(self, *, name: str, paths: list[Path], **_: Any) -> None:
        if missing := [path for path in paths if not path.exists()]:
            raise CommandError(f"{missing[0]}: There is no such file or folder.")
        library = Library.objects.get_or_create(name=short(name))[0]
        audit.record(None, audit.Action.UPLOAD, library)
        try:
            counts = libraries.add(library, paths, lambda problem: self.stderr.write(inert(problem)))
        except Failure as error:
            raise CommandError(error) from None
        self.stdout.write(f"{counts['added']:,} added to {library}; {counts['unchanged']:,} were there already.")

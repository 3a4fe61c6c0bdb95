"""The folder that holds what intake unpacks."""

import hashlib
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from plagcheck.intake.results import File
from plagcheck.sections import Answer, Content, Mark

# Between the answers in a row's file, and in no text. A row that is uploaded again is known by that file's hash.
_RECORD_SEPARATOR = "\n\x1e\n"


@dataclass(frozen=True)
class Workspace:
    folder: Path

    def new_path(self) -> Path:
        """Owes nothing to any name in the upload, so no member can reach outside the folder."""
        return self.folder / uuid.uuid4().hex

    def typed(self, name: str, origin: str, text: str) -> File:
        """A file for an answer that had none of its own."""
        content, path = text.encode(), self.new_path()
        path.write_bytes(content)
        return File(name, origin, path, len(content), hashlib.sha256(content).hexdigest(), text)

    def row(self, name: str, origin: str, answers: Sequence[Answer], times: tuple[Mark, ...], *, lone: bool) -> File:
        """A file for a table's row. An answer that is all that each student handed in is `lone`, and plain prose."""
        file = self.typed(name, origin, _RECORD_SEPARATOR.join(answer.text for answer in answers))
        content = Content.of_answers(answers)
        return file if lone else replace(file, text=content.text, sections=content.sections, marks=times)

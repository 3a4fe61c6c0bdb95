"""The folder that holds what intake unpacks."""

import hashlib
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from plagcheck.intake.results import File
from plagcheck.sections import Content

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

    def row(self, name: str, origin: str, answers: Sequence[tuple[str, str]]) -> File:
        """A file for a table's row, from each question and its answer. A lone answer is plain prose."""
        file = self.typed(name, origin, _RECORD_SEPARATOR.join(answer for _, answer in answers))
        content = Content.of_answers(answers)
        return replace(file, text=content.text, sections=content.sections) if len(answers) > 1 else file

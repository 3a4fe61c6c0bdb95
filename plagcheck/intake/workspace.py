"""The folder that holds what intake unpacks."""

import hashlib
import uuid
from dataclasses import dataclass
from pathlib import Path

from plagcheck.intake.results import File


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

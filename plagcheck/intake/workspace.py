"""The folder that holds what intake unpacks."""

import uuid
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Workspace:
    folder: Path

    def new_path(self) -> Path:
        """Owes nothing to any name in the upload, so no member can reach outside the folder."""
        return self.folder / uuid.uuid4().hex

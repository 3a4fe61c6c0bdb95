"""How much PlagCheck takes in. Past a limit that file is refused, and the rest are checked."""

import os
from dataclasses import dataclass, fields
from typing import Self

MB = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    """Each field is set by PLAGCHECK_MAX_ and its name in capitals, such as PLAGCHECK_MAX_FILE_MB."""

    file_mb: int = 100  # also once unpacked
    words: int = 500_000  # of one submission, and so of one file
    submission_mb: int = 500  # all of one student's files, unpacked
    upload_mb: int = 2048
    unpacked_mb: int = 4096
    files: int = 50_000  # of one upload
    zip_depth: int = 3
    read_seconds: int = 60  # for one file, or for one page of OCR
    read_memory_mb: int = 1024
    ocr_pages: int = 200  # of one file; without it the time for each page would add up without end
    stage_seconds: int = 60  # of CPU time for one step of a comparison, and as much again for a million characters
    pdf_seconds: int = 120  # for typesetting one report or case file
    pdf_memory_mb: int = 1536

    @classmethod
    def from_env(cls) -> Self:
        values = {}
        for field in fields(cls):
            variable = f"PLAGCHECK_MAX_{field.name.upper()}"
            if value := os.environ.get(variable, "").strip():
                if not value.isdecimal() or not int(value):
                    raise ValueError(f"{variable} must be a whole number above 0, not {value!r}.")
                values[field.name] = int(value)
        return cls(**values)

    @property
    def file_bytes(self) -> int:
        return self.file_mb * MB

    @property
    def submission_bytes(self) -> int:
        return max(self.submission_mb, self.file_mb) * MB

    @property
    def upload_bytes(self) -> int:
        return self.upload_mb * MB

    @property
    def unpacked_bytes(self) -> int:
        return self.unpacked_mb * MB

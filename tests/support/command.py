"""Runs `plagcheck` in this process, in a folder of its own."""

import json
from dataclasses import dataclass
from pathlib import Path

from plagcheck.cli import main


@dataclass
class Outcome:
    status: int
    content: bytes
    errors: str

    @property
    def text(self):
        return self.content.decode()

    @property
    def json(self):
        assert self.status == 0, self.errors
        return json.loads(self.content)


def run(capture, *arguments):
    status = main([str(argument) for argument in arguments])
    out, errors = capture.readouterr()
    return Outcome(status, out, errors.decode())


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)

"""Damaged uploads give submissions or clear refusals, never a crash. Set FUZZ_EXAMPLES for a longer run."""

import os
import random
import shutil
import zipfile

import pytest

from plagcheck.intake.results import SeveralAssignments
from tests.support import downloads
from tests.support.downloads import DOWNLOADS, FORM, xlsx_of, zip_of

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 40))
SPLINTERS = [
    *'",;\t\n\r_-/\\.:()[]{}&*!\0',
    " - ",
    "9" * 5000,
    "٣",
    "²",
    "LATE_",
    "<p>",
    "Version 1/",
    ".zip/",
    "\ufeff",
]
SAMPLES = DOWNLOADS | {
    "text entry": {"ellistom_72468_text.html": "<body><h1>Essay</h1><div><p>Words</p></div>"},
    "nested": {"Mira/a.zip": zip_of({"a.txt": "a"}), "Wei/b.txt": "b"},
}


def mangled(data, rng):
    data = bytearray(data.encode() if isinstance(data, str) else data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        patch = rng.choice([rng.randbytes(rng.randint(1, 4)), rng.choice(SPLINTERS).encode(), b"\xff" * 4, b""])
        data[at : at + rng.choice([0, len(patch), len(patch), rng.randint(1, 40)])] = patch
    return bytes(data)


def damaged_upload(files, rng):
    match rng.randrange(3):
        case 0:
            return {"a.zip": mangled(zip_of(files, rng.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])), rng)}
        case 1:
            return {name: mangled(content, rng) for name, content in files.items()}
    return {mangled(name, rng).decode(errors="surrogateescape"): content for name, content in files.items()}


def assert_sound(folder, files):
    folder.mkdir()
    try:
        intake = downloads.upload(folder, files)
    except SeveralAssignments as question:
        assert len(question.names) > 1
    else:
        assert intake.submissions or intake.left_out
        assert len({s.key for s in intake.submissions}) == len(intake.submissions)
        assert all(file.refusal for file in intake.left_out)
        for submission in intake.submissions:
            assert submission.name.strip() and len(submission.key) <= 200
            for file in submission.files:
                assert file.refusal or len(file.held.getvalue() if file.held else file.path.read_bytes()) == file.size
            stored = [submission.name, submission.key, *(f.name + (f.text or "") for f in submission.files)]
            assert b"\0" not in "".join(stored).encode()
    shutil.rmtree(folder)


@pytest.mark.parametrize("layout", SAMPLES)
def test_damaged_downloads(tmp_path, layout):
    for seed in range(EXAMPLES):
        assert_sound(tmp_path / str(seed), damaged_upload(SAMPLES[layout], random.Random(seed)))


def test_damaged_workbooks(tmp_path):
    (tmp_path / "form.xlsx").write_bytes(xlsx_of(FORM))
    with zipfile.ZipFile(tmp_path / "form.xlsx") as workbook:
        parts = {name: workbook.read(name) for name in workbook.namelist() if "docProps" not in name}
    for seed in range(EXAMPLES // 8):
        rng = random.Random(seed)
        name = rng.choice(sorted(parts))
        assert_sound(tmp_path / str(seed), {"form.xlsx": zip_of(parts | {name: mangled(parts[name], rng)})})

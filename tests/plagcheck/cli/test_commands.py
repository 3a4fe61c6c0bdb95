import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import documents
from tests.support.command import write
from tests.support.downloads import zip_of
from tests.support.essays import class_texts

ESCAPES = "\x1b[2J\x1b]0;title\x07\x9b31m\u202e"


def test_help_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "plagcheck", "compare", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--no-paraphrase" in result.stdout
    assert not {"numpy", "rich", "typst", "lxml", "django"} & {line.split()[-1] for line in result.stderr.splitlines()}


def test_text_prints_what_would_be_compared_and_its_notices_apart(plagcheck):
    write({"a.docx": documents.docx("One.\n\nTwö.", hidden="secret words that nobody sees")})
    result = plagcheck("text", "a.docx")
    assert (result.status, result.text) == (0, "One.\n\nTwö.\n")
    assert "hidden" in result.errors.lower()


@pytest.mark.parametrize(
    ("content", "cause"), [(documents.locked_docx(), "password"), (b"", "no text")], ids=["a", "b"]
)
def test_text_fails_with_the_cause(plagcheck, content, cause):
    write({"a.docx": content})
    result = plagcheck("text", "a.docx")
    assert (result.status, result.text) == (1, "")
    assert cause in result.errors


def test_search_and_terms_print_tables_and_name_unread_files(plagcheck):
    write({"Mira.txt": "apple apple pear", "Wei.txt": "plum", "Priya.docx": documents.locked_docx()})
    found = plagcheck("search", "apples", ".")
    assert "Mira" in found.text and "Wei" not in found.text
    assert "Priya" in found.errors and "password" in found.errors
    assert "No document" in plagcheck("search", "fig", ".").text
    lines = plagcheck("terms", ".", "--top", 1).text.splitlines()
    assert [line.split()[:3] for line in lines[1:]] == [["Mira", "apple", "2"], ["Wei", "plum", "1"]]


@pytest.mark.parametrize(
    "arguments",
    [
        ("text", "a.txt"),
        ("terms", "a.zip"),
        ("text", f"missing{ESCAPES}"),
        *(("compare", "a.zip", "--no-paraphrase", "--format", form) for form in ("table", "csv", "json")),
    ],
)
def test_no_text_or_name_can_steer_the_terminal(plagcheck, arguments):
    members = {
        f"[blink]{name}{ESCAPES}.docx": documents.docx(text, author="[red]Ada\x9b31m Roy" * (name < "Student 3"))
        for name, text in class_texts().items()
    }
    write({"a.txt": f"Words {ESCAPES} " + "and more " * 100, "a.zip": zip_of(members | {ESCAPES: ""})})
    result = plagcheck(*arguments)
    assert not set("\x1b\x07\x9b\u202e") & set(result.text + result.errors)
    assert "[blink]Student 1" in result.text or "a.zip" not in arguments


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_the_output_stays_clean(tmp_path):
    Path(tmp_path, "a.txt").write_text("apple")
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "plagcheck", "search", "apple", str(tmp_path), "--format", "json"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # the terminal closes with the process
            while chunk := os.read(screen, 4096):
                shown += chunk
        assert process.stdout.read() == b'[{"document": "a", "cosine": 1.0}]\n'
    os.close(screen)
    assert b"Reading" in shown

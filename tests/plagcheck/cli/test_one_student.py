"""The command line knows a student by the site's rules."""

import pytest

from tests.support import command, documents
from tests.support.checks import essay
from tests.support.classes import PEOPLE, download, first_versions, text
from tests.support.uploading import moodle, zipped

CORRECTED = text("Wei Chen", 1)


@pytest.fixture
def report(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)

    def report(files):
        command.write({f"in/{name}": content for name, content in files.items()})
        return command.run(capsysbinary, "compare", "in", "--no-paraphrase", "--format", "json").json

    return report


def outcome(found):
    pairs = [(pair["a"], pair["b"], pair["apart"]) for pair in found["pairs"] if pair["flagged"] or pair["apart"]]
    return len(found["submissions"]), pairs


@pytest.mark.parametrize("layout", ["Moodle", "Canvas"])
def test_a_corrected_file_beside_a_download_supersedes(report, layout):
    found = report(download(layout, first_versions()) | {"Chen, Wei.txt": CORRECTED})
    assert outcome(found) == (4, [])
    assert ["Chen, Wei.txt"] in [each["files"] for each in found["submissions"]]


def test_a_stray_file_is_possibly_a_students(report):
    found = report(download("Moodle", first_versions()) | {"essay.txt": CORRECTED})
    assert outcome(found) == (5, [("Wei Chen", "essay", "possibly one student")])


def test_drives_numbered_copy_supersedes_its_own_text_only(report):
    files = {f"essay - {name}.txt": text(name) for name in PEOPLE}
    found = report(files | {"essay - Wei Chen(1).txt": CORRECTED, "essay - Anna Berg(1).txt": essay("namesake")})
    assert outcome(found) == (6, [("Anna Berg", "Anna Berg (2)", "possibly one student")])


def test_where_everybody_has_two_files_they_are_parts(report):
    found = report({f"{name.replace(' ', '_')}_4_{part}.txt": text(name, part) for name in PEOPLE for part in (1, 2)})
    assert outcome(found) == (5, [])
    assert {len(each["files"]) for each in found["submissions"]} == {2}


@pytest.mark.parametrize(("word", "is_named"), [("Teilnehmer", False), ("Some Body{}", True)])
def test_a_blind_pairs_reasons_name_nobody(report, word, is_named):
    files = {moodle(word.format("abcde"[n]), n, "a.docx"): documents.docx(essay(n)) for n in range(2, 5)}
    copied = documents.docx(essay(0), author="Ada Voss")
    found = report({"a.zip": zipped(files | {moodle(word.format("ab"[n]), n, "a.docx"): copied for n in (0, 1)})})
    reasons = " ".join(found["pairs"][0]["reasons"])
    assert "the same person" in reasons and ("Ada Voss" in reasons) == is_named

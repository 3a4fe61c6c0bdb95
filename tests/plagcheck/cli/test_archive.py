import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from plagcheck import compare
from plagcheck.archive import keys
from plagcheck.archive.folder import open_archive
from plagcheck.matching.reopening import open_pairs
from plagcheck.sections import Content
from tests.support import documents
from tests.support.command import write
from tests.support.essays import essay

NAMES = ("Ann Lee", "Bo Chen", "Cy Diaz")
FILE = Path("kept/archive.sqlite3")


def jsonl(texts):
    return "".join(json.dumps({"id": name, "text": text}, ensure_ascii=False) + "\n" for name, text in texts.items())


@pytest.fixture
def archive(plagcheck):
    write({"old.jsonl": jsonl({f"old {n}": essay(("old", n)) for n in range(200)})})
    write({f"class/{name}.txt": essay(name) for name in ("Ann Lee", "Bo Chen", "Cy Diaz")})
    assert plagcheck("archive", "add", "kept", "old.jsonl").text == "200 documents added.\n"
    return lambda action, *arguments: plagcheck("archive", action, "kept", *arguments)


@pytest.fixture
def matches(plagcheck):
    def matches(path="class"):
        pairs = plagcheck("compare", path, "--archive", "kept", "--no-paraphrase", "--format", "json").json["pairs"]
        return sorted((pair["a"], pair["b"], pair["apart"]) for pair in pairs if pair["flagged"] or pair["apart"])

    return matches


def test_a_copied_essay_and_a_copied_paragraph_are_found(archive, matches):
    assert matches() == []
    paragraph = " ".join(essay(("old", 8)).split()[100:150])
    write({"class/Ann Lee.txt": essay(("old", 7)), "class/Bo Chen.txt": f"{essay(1)} {paragraph} {essay(2)}"})
    assert matches() == [("Ann Lee", "old 7", ""), ("Bo Chen", "old 8", "")]


def test_a_paragraph_of_a_book_in_another_language_is_found(archive, matches):
    german = (
        "Die alten Häuser standen dicht an den schmalen Straßen, und ihre Bewohner kannten einander seit Jahren. "
        "Am frühen Morgen trugen die Bäcker frisches Brot über den Marktplatz, während die Fischer ihre Netze am Ufer "
        "flickten und die Kinder lärmend zur Schule liefen, vorbei an Gärten voller Äpfel, Birnen und später Rosen."
    )
    write(
        {
            "Stadt.txt": essay(1, 20_000) + german,
            "de/Eva.txt": f"{german} Das ist es.",
            "de/Udo.txt": "Es ist so. " * 30,
        }
    )
    archive("add", "Stadt.txt")
    assert matches("de") == [("Eva", "Stadt", "")]


def test_own_earlier_work_is_apart_and_a_class_does_not_match_its_own_files(archive, matches):
    archive("add", "class")
    assert matches() == []
    write({"next/Lee, Ann.txt": essay("Ann Lee"), "next/Bo Chen.txt": essay("Cy Diaz"), "next/Di Eze.txt": essay(5)})
    assert matches("next") == [("Bo Chen", "Cy Diaz", ""), ("Lee, Ann", "Ann Lee", "possibly one student")]


@pytest.mark.parametrize(
    ("then", "now", "apart"),
    [
        ("Mira Okafor", "okaformira", "possibly one student"),
        ("Jürgen Müller", "Mueller_Juergen_essay final", "possibly one student"),
        ("Mira Okafor", "Mira Chen", ""),
        ("Macbeth Essay", "Macbeth Essay", ""),
        ("essay", "essay", ""),
    ],
)
def test_a_name_is_known_in_the_archive_in_any_spelling_and_a_title_is_no_name(archive, matches, then, now, apart):
    write({f"{then}.txt": essay("old"), f"next/{now}.txt": essay("old"), "next/Di Eze.txt": essay(5)})
    archive("add", f"{then}.txt")
    assert [found for *_, found in matches("next")] == [apart]


def test_an_email_tells_own_work_from_a_namesakes(archive, matches):
    def table(*emails):
        return "Name,Email,Why?\n" + "".join(
            f'{n},{e}@x.edu,"{essay(n)}"\n' for n, e in zip(NAMES, emails, strict=True)
        )

    write({"then.csv": table("ann", "bo", "cy"), "now.csv": table("ann", "another.bo", "cy")})
    archive("add", "then.csv")
    assert [apart for *_, apart in matches("now.csv")] == ["own earlier work", "", "own earlier work"]


def test_a_renamed_program_is_found(archive, matches):
    modules = Path(keys.__file__).parent
    write({f"projects/s1/{name}.py": (modules / f"{name}.py").read_text() for name in ("candidates", "minhash")})
    write({"projects/s2/main.py": (modules / "index.py").read_text()})
    archive("add", "projects")
    copy = (modules / "candidates.py").read_text().replace("weight", "mass").replace("text", "item")
    write({"now/Eva.py": copy, "now/Udo.py": (modules / "folder.py").read_text()})
    assert matches("now") == [("Eva", "s1", "")]


def test_a_short_match_needs_more_among_more_sources():
    def score(**among):
        shared = essay("shared", 32)
        texts, sources = {"a": essay(1) + shared, "b": essay(2)}, {"source": essay(3) + shared}
        report = compare(texts, sources=sources, paraphrase=False, **among)
        [reopened] = open_pairs(report.context(), texts | sources, [("a", "source")])
        assert reopened.score == report.pairs[0].score
        return reopened.score

    assert score() == score(found_among={"source": 100}) > score(found_among={"source": 10**8}) + 0.01


def test_adding_again_changes_nothing_and_a_correction_replaces(archive, matches):
    assert archive("add", "old.jsonl").text == "0 documents added, 200 unchanged.\n"
    write({"old.jsonl": jsonl({"old 7": essay("Bo Chen")}), "other.jsonl": jsonl({"old 8": essay("Cy Diaz")})})
    assert archive("add", "old.jsonl", "other.jsonl").text == "1 document added, 1 replaced.\n"
    write({"class/Ann Lee.txt": essay(("old", 7))})
    assert matches() == [("Bo Chen", "old 7", ""), ("Cy Diaz", "old 8", "")]
    assert archive("info", "--format", "json").json["documents"] == 201


def test_a_tree_gives_a_document_for_each_file_unless_a_folder_is_a_persons(archive):
    write(
        {f"shelf/{name}.txt": essay(name) for name in ("history/rome", "history/ur", "Mira Okafor/a", "Mira Okafor/b")}
    )
    archive("add", "shelf")
    names = [name for name in archive("info", "--names").text.splitlines() if not name.startswith("old")]
    assert names == ["Mira Okafor", "history/rome", "history/ur"]


def test_removing_leaves_nothing(archive, matches):
    write({"class/Ann Lee.txt": essay(("old", 77))})
    with closing(sqlite3.connect(FILE)) as database:
        [(stored,)] = database.execute("SELECT data FROM document WHERE name = 'old 77'")
    assert "no document is called olde" in archive("remove", "old 77", "olde").errors
    assert matches() == [("Ann Lee", "old 77", "")]
    assert archive("remove", "old 77").text == "1 document removed.\n"
    assert matches() == []
    assert stored[100:140] not in FILE.read_bytes()
    assert b"old 77" not in FILE.read_bytes()
    with open_archive(FILE.parent) as opened:
        assert not len(opened._index.holders(np.unique(keys.postings_of([Content(essay(("old", 77)))]))))


def test_an_index_of_another_version_is_refused_until_it_is_rebuilt(archive, matches, plagcheck, monkeypatch):
    write({"class/Ann Lee.txt": essay(("old", 7))})
    monkeypatch.setattr(keys, "VERSION", keys.VERSION + 1)
    assert "plagcheck archive rebuild kept" in plagcheck("compare", "class", "--archive", "kept").errors
    assert archive("rebuild").text == "200 documents indexed.\n"
    assert matches() == [("Ann Lee", "old 7", "")]


def test_a_killed_import_is_finished_by_running_it_again(archive, matches):
    write({"many.jsonl": jsonl({f"many {n}": essay(n, 60) for n in range(2000)})})
    program = "from plagcheck.archive import folder; folder.BATCH = 5000; from plagcheck.cli import main; main()"
    before = FILE.stat().st_size
    with subprocess.Popen([sys.executable, "-c", program, "archive", "add", "kept", "many.jsonl"]) as process:
        while FILE.stat().st_size < before + 50_000 and process.poll() is None:
            time.sleep(0.002)
        process.kill()
    assert "unchanged" in archive("add", "many.jsonl").text
    assert archive("info").text.startswith("2,200 documents")
    write({"class/Ann Lee.txt": essay(0, 60), "class/Bo Chen.txt": essay(1999, 60)})
    assert matches() == [("Ann Lee", "many 0", ""), ("Bo Chen", "many 1999", "")]


def test_what_is_no_archive_is_left_alone(archive, plagcheck):
    assert "holds other files" in plagcheck("archive", "add", "class", "old.jsonl").errors
    assert "is not an archive" in plagcheck("compare", "class", "--archive", "typo").errors
    assert not Path("typo").exists()
    FILE.write_bytes(b"ruined" * 1000)
    assert "could not be used" in archive("info").errors


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_jsonl_as_people_save_it(archive, matches, encoding):
    text = f"Zoë’s café était fermé, déjà “très tôt”. {essay('x')}"
    lines = [jsonl({"Zoë": text}), "", "{broken", json.dumps({"Text": essay("y") + "\0\ud800"}), '{"id": 4}']
    write({"saved.jsonl": "\r\n".join(lines).encode(encoding)})
    result = archive("add", "saved.jsonl")
    assert result.text == "2 documents added.\n"
    assert "saved.jsonl:4 was not added. This line is not JSON" in result.errors
    assert "4 (saved.jsonl:6) was not added. This line has no text" in result.errors
    write({"now.jsonl": jsonl({"one": text, "two": essay("y"), "three": essay("z")})})
    assert matches("now.jsonl") == [("one", "Zoë", ""), ("two", "saved.jsonl:5", "")]


def test_dedupe_takes_a_tree_of_any_formats_and_changes_nothing(plagcheck):
    files = {
        "tree/a/one.txt": essay(1),
        "tree/a/two.txt": essay(2),
        "tree/b/deep/one.docx": documents.docx(essay(1)),
        "tree/b/more.jsonl": jsonl({"=line": essay(2) + " And a few words more.", "other": essay(3)}),
        "tree/a/x.bin": bytes(range(256)) * 9,
        "tree/b/x.bin": bytes(range(256)) * 9,
        "tree/a/empty.txt": "",
        "tree/b/empty.txt": "",
    }
    write(files)
    Path("tree/0 link.txt").symlink_to("a/one.txt")
    before = {name: Path(name).read_bytes() for name in files}
    clusters = plagcheck("dedupe", "tree", "--format", "json").json["clusters"]
    found = [sorted(member["path"].removeprefix(f"{Path.cwd()}/") for member in each["members"]) for each in clusters]
    assert sorted(found) == [
        ["=line", "tree/a/two.txt"],
        ["tree/a/one.txt", "tree/b/deep/one.docx"],
        ["tree/a/x.bin", "tree/b/x.bin"],
    ]
    assert all(each["members"][0] == {"path": each["keep"], "similarity": 1} for each in clusters)
    assert plagcheck("dedupe", "tree").text.startswith("3 duplicates in 3 clusters.")
    assert ",'=line," in plagcheck("dedupe", "tree", "--format", "csv").text
    assert {name: Path(name).read_bytes() for name in files} == before

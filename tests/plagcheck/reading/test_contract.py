"""What every reader guarantees, whatever the format."""

import hashlib
import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagcheck.reading import Document, ReadError, Status, read_many
from tests.support import documents
from tests.support.reading import ESSAY, mutate, parse, refusal

FORMATS = ["docx", "doc", "odt", "rtf", "pdf", "pptx", "pages", "html", "ipynb"]
BUILDERS = {"text": str.encode} | {name: getattr(documents, name) for name in FORMATS}
SAVED = sorted((Path(__file__).parent / "fixtures").glob("flood.*"))
SCRIPTS = "Příliš žluťoučký kůň\n\nМост унесло рекой ночью\n\nΗ γέφυρα έπεσε τη νύχτα"

every_format = pytest.mark.parametrize("name", BUILDERS)


@every_format
def test_words_and_paragraphs_survive(name):
    data = BUILDERS[name](ESSAY)
    document = parse(data)
    assert (document.text, document.format, document.notices, document.hidden_text) == (ESSAY, name, (), "")
    assert (document.facts.sha256, document.facts.size) == (hashlib.sha256(data).hexdigest(), len(data))


@every_format
@pytest.mark.parametrize("text", [SCRIPTS, "Tom & Jerry said “x < y” {twice}, in C:\\café."])
def test_other_scripts_and_markup_characters_survive(name, text):
    assert parse(BUILDERS[name](text)).text.split() == text.split()


@every_format
def test_an_empty_document_has_no_text(name):
    assert refusal(BUILDERS[name]("")).status == "no text"


@every_format
def test_a_document_that_is_only_an_address_is_a_link(name):
    assert refusal(BUILDERS[name]("https://docs.example.edu/d/1a2b")).status == "link"


@every_format
def test_the_word_limit_is_exact(name):
    data, words = BUILDERS[name](ESSAY), len(ESSAY.split())
    assert parse(data, words=words).text == ESSAY
    assert refusal(data, words=words - 1).status == "too large"


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "html"])
def test_half_a_file_is_damaged(name):
    data = BUILDERS[name](ESSAY)
    assert refusal(data[: len(data) // 2]).status == "damaged"


def test_the_name_does_not_matter(tmp_path):
    paths = [tmp_path / f"{number}{'.DOC' * (number % 2)}" for number in range(len(BUILDERS))]
    for path, build in zip(paths, BUILDERS.values(), strict=True):
        path.write_bytes(build(ESSAY))
    assert [(document.format, document.text) for document in read_many(paths)] == [(name, ESSAY) for name in BUILDERS]


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.suffix)
def test_a_word_processors_file_gives_its_body_then_its_notes(path):
    document = parse(path.read_bytes())
    assert document.text == f"{ESSAY}\n\nTold by the postman."
    assert (document.facts.author, document.notices) == ("Mira Okafor", ())


def test_a_document_survives_json():
    document = parse(documents.docx(ESSAY, "Mira", "Jon", ["00A1B2C3"], [documents.figure()], hidden="unseen"))
    assert Document.from_dict(json.loads(json.dumps(document.as_dict()))) == document
    assert vars(ReadError.from_dict(refusal(b"").as_dict())) == vars(refusal(b""))


@pytest.mark.parametrize("name", ["docx", "doc", "odt", "rtf", "pptx", "pages", "html", "ipynb"])
@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.text(st.characters(categories=["L"]), min_size=1), min_size=1), min_size=1))
def test_any_letters_survive(name, paragraphs):
    text = "\n\n".join(" ".join(words) for words in paragraphs)
    assert parse(BUILDERS[name](text)).text == text


def test_broken_files_give_storable_text_or_a_clear_refusal(tmp_path):
    rng = random.Random(0)
    seeds = [build(ESSAY) for build in BUILDERS.values()] + [path.read_bytes() for path in SAVED]
    paths = [tmp_path / str(number) for number in range(20 * len(seeds))]
    for path, seed in zip(paths, seeds * 20, strict=True):
        path.write_bytes(mutate(seed, rng))
    results = list(read_many(paths))
    assert {type(result) for result in results} == {Document, ReadError}
    for result in results:
        if isinstance(result, ReadError):
            assert result.status in set(Status) - {Status.TOO_SLOW, Status.UNREADABLE}
        else:
            assert b"\0" not in result.text.encode()
            assert "\x1e" not in result.text


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**6), st.integers(200, 5000))
def test_noise_is_never_text(seed, size):
    assert refusal(random.Random(seed).randbytes(size)).status == "unknown format"

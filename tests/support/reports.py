"""A check with evidence of every kind, written out so that tests of the exports need no engine."""

from datetime import UTC, datetime

import pypdfium2

from plagcheck.checks.results import Check, FileRecord, Finding, Work
from plagcheck.matching.results import Evidence, Pair, Passage, RareTerm, SetAside
from plagcheck.matching.settings import Settings
from plagcheck.reading import FileEvidence

SHARED = "The armistice left every quarrel unsettled and every army still under arms."
SAID, RESAID = "Nobody wanted to pay for the peace.", "No country was willing to fund it."
MIRAS = f"Mira Okafor\n\nOnly I mention lighthouses. {SHARED} {SAID} “A truce with a seal on it.”"
JOSES = f"By José Núñez\n\nOnly I mention volcanoes. {RESAID} {SHARED}"


def span(text, part):
    return text.index(part), text.index(part) + len(part)


def made_check(name="Mira Okafor", extra=""):
    """`extra` is added to the first text, and is a rare term and a notice too."""
    passages = [
        Passage(*span(MIRAS, SHARED), *span(JOSES, SHARED), words=12),
        Passage(*span(MIRAS, SAID), *span(JOSES, RESAID), kind="paraphrase"),
    ]
    terms = [RareTerm("armistice", 2, [span(MIRAS, "armistice")], [span(JOSES, "armistice")])]
    terms += [RareTerm(term, 2, [], []) for term in (extra, "okafor") if term]
    evidence = Evidence(["They share a passage that nobody else has."], 0.41, 0.5, terms, passages)
    quotation = SetAside(*span(MIRAS, "“A truce with a seal on it.”"), "quotation")
    files = [FileRecord(f"{name}.docx", "ab" * 32), FileRecord(f"{name} 2.pdf", "cd" * 32, "It needs a password.")]
    works = {
        "1": Work(name, files, words=35, notices=[extra] * bool(extra), text=MIRAS + extra, set_aside=[quotation]),
        "2": Work("José Núñez", [FileRecord("nunez.docx", "ef" * 32)], words=26, text=JOSES),
        "3": Work("Priya Nair", [FileRecord("priya.pdf", "", "It is damaged.")], "damaged", "It is damaged."),
    }
    clue = FileEvidence("same person", person="Adaeze Okafor", roles="author")
    finding = Finding(Pair("1", "2", True, 0.9, 0.6, lambda: evidence), [clue], "Referred")
    at = datetime(2026, 3, 14, 21, 5, tzinfo=UTC)
    return Check("Essay 1", at, "1.2.3", works, [finding], Settings(), "english", True)


def pdf_text(content):
    """On one line, with the document's properties."""
    with pypdfium2.PdfDocument(content) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf] + list(pdf.get_metadata_dict().values())
    return " ".join(" ".join(pages).translate(dict.fromkeys(map(ord, "\u2068\u2069\u200b"))).split())

"""What a page marks does match, and every page, email and export gives the same figures."""

import csv
import io
import json
import random
import re

import pypdfium2
import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from plagcheck.messages import percent
from tests.support import checks, documents
from tests.support.essays import essay
from tests.support.pages import by_name, parse, texts, visit, words
from tests.support.reports import pdf_text
from tests.support.uploading import hand_in
from webapp.courses.models import Kind
from webapp.scans.models import Scan

HONEST = {f"Honest {number}": essay(number) for number in range(6)}


def sentences(text):
    return re.findall(r"\S[^.]*\.", text)


def vocabulary(text):
    return set(re.findall(r"\w+", text.lower()))


def checked(assignment, **work):
    hand_in(assignment, {f"{name}.txt": text for name, text in (HONEST | work).items()})
    checks.run_jobs()
    return [by_name(assignment)[name] for name in work]


def marked(page):
    return words(page, ".prose mark.wording:not(.differs)")


def test_scattered_sentences_are_marked_and_the_writers_own_between_them_are_not(client, assignment):
    taken, own = sentences(essay("source"))[3:7], [essay(("own", number), 28) for number in range(5)]
    hers = " ".join(part for both in zip(own, [*taken, ""], strict=True) for part in both)
    copier, author = checked(assignment, Ann=hers, Bo=essay("source"))
    for page, selector in (
        (visit(client, "submission", copier), ".prose"),
        (visit(client, "pair", copier, author), "#text-a"),
    ):
        shown = " ".join(words(page, f"{selector} mark").split())
        assert [sentence for sentence in taken if sentence.rsplit(" ", 2)[0] not in shown] == []
        assert len(shown.split()) <= len(" ".join(taken).split()) + 4
        ids = [node.id for node in page.css("[id]")]
        assert len(ids) == len(set(ids))


def disguised(text, rng, kept, changed, own):
    """Some of its sentences, with some words changed, among sentences of the copier's own."""
    parts = []
    for sentence in sentences(text):
        if rng.random() < kept:
            parts.append(" ".join(f"x{rng.randrange(999)}" if rng.random() < changed else w for w in sentence.split()))
        if rng.random() < own:
            parts.append(essay(rng.random(), 14))
    return " ".join([*parts, "The well-known end isn't near - or is it?"])


@settings(max_examples=8, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 999), st.floats(0.6, 1), st.floats(0, 0.12), st.floats(0, 0.7))
@example(0, 1, 0, 0)
def test_what_is_marked_matches_and_the_figures_agree(client, teacher, course, seed, kept, changed, own):
    with transaction.atomic():
        assignment = course.assignments.create(name="Essay", paraphrase=False)
        original = essay(("original", seed), 2400 if kept == 1 else 300)
        a, b = checked(assignment, Ann=disguised(original, random.Random(seed), kept, changed, own), Bo=original)
        scan = assignment.scans.current().get()
        page = visit(client, "pair", a, b)
        own_pages = [visit(client, "submission", each) for each in (a, b)]
        for each in (page, *own_pages):
            assert vocabulary(marked(each)) <= vocabulary(a.text) & vocabulary(b.text)
            assert len(marked(each).split()) > 50

        def export(form):
            return client.get(reverse("exports:scan", args=[scan.pk, form])).content

        data = json.loads(export("json"))
        pair, row = data["pairs"][0], next(csv.DictReader(io.StringIO(export("csv").decode())))
        figures = ("score", "cosine", "share_of_a", "share_of_b")
        assert [row[name] for name in figures] == [f"{pair[name]:.4f}" for name in figures]
        shares = [percent(pair["share_of_a"]), percent(pair["share_of_b"])]
        email = teacher.emails.get(assignment=assignment)
        about_the_pair = {
            "pair": words(page, ".summary, .pane header"),
            "report": words(visit(client, "report", assignment), ".entry"),
            "email": words(parse(client.get(reverse("mail:email", args=[email.pk])))),
            "report PDF": pdf_text(export("pdf")),
            "case file": pdf_text(client.get(reverse("exports:case_file", args=[a.pk, b.pk])).content),
        }
        for name, text in about_the_pair.items():
            assert set(re.findall(r"\d+%", text)) == set(shares), name
            assert f"{pair['score']:.2f}" in text and f"{pair['cosine']:.2f}" in text, name

        lengths = {submission["name"]: submission["words"] for submission in data["submissions"]}
        files = words(parse(client.get(reverse("courses:submissions", args=[assignment.pk]))))
        by_student = texts(visit(client, "students", assignment), "tbody tr")
        for each, own_page, share in zip((a, b), own_pages, shares, strict=True):
            length = f"{lengths[each.name]:,}"
            assert words(own_page, ".lede").startswith(f"{length} words. {share} of")
            assert all(
                f"{length} words" in text for text in (files, about_the_pair["pair"], about_the_pair["case file"])
            )
            assert any(row.startswith(each.name) and share in row and row.endswith(length) for row in by_student)
        transaction.set_rollback(True)


def set_aside(client, a, b, start=None, end=None):
    form = visit(client, "pair", a, b, view="passages").css_first(".passages form")
    values = {field.attributes["name"]: field.attributes["value"] for field in form.css("input")}
    client.post(form.attributes["action"], values | ({"start": start, "end": end} if end else {}))
    checks.run_jobs()


def test_a_short_paraphrase_that_is_set_aside_is_greyed_on_both_sides_and_listed(client, assignment):
    said, resaid, shared = "Nobody wanted to pay for peace.", "No country would fund it.", essay("shared", 100)
    a, b = checked(assignment, Ann=f"{said} {essay('a')} {shared}", Bo=f"{resaid} {essay('b')} {shared}")
    row = assignment.scans.current().get().pairs.between(a.pk, b.pk).get()
    passage = {"a_end": len(said), "b_end": len(resaid), "a_start": 0, "b_start": 0, "kind": "paraphrase"}
    row.evidence["passages"].append(row.evidence["passages"][0] | passage)
    row.save()
    set_aside(client, a, b, 0, len(said))
    assert texts(visit(client, "pair", a, b), ".prose .aside") == [said[:-1], resaid[:-1]]
    materials = parse(client.get(reverse("courses:materials", args=[assignment.pk])))
    assert texts(materials, "blockquote") == [said, resaid]


def test_an_essay_that_is_all_set_aside_is_not_called_short(client, assignment):
    a, b = checked(assignment, Ann=essay("same", 800), Bo=essay("same", 800))
    set_aside(client, a, b)
    for page in (visit(client, "submission", a), visit(client, "report", assignment)):
        assert "nearly all of it is set aside" in words(page) and "too short" not in words(page)


def test_paraphrase_that_could_not_be_checked_is_not_still_being_checked(client, assignment, monkeypatch, tmp_path):
    monkeypatch.setenv("PLAGCHECK_MODEL_MULTILINGUAL", str(tmp_path))
    assignment.paraphrase = True
    assignment.save()
    greek = str.maketrans("abdfgiklmnoprtuvzehsw", "αβδφγικλμνοπρτυωζεησξ")
    work = checks.add_work(
        assignment, {name: text.lower().translate(greek) for name, text in checks.class_texts().items()}
    )
    scan = checks.check(assignment)
    assert (scan.state, scan.paraphrase_checked) == (Scan.State.DONE, False)
    assert "paraphrase was not checked" in words(visit(client, "pair", work["Student 1"], work["Student 2"]))


def test_the_case_file_for_a_passage_from_a_textbook_has_it_in_context_with_its_page(client, assignment):
    pages = [essay(("page", number), 280) for number in range(1, 41)]
    book = documents.typeset("\n\n".join(pages))
    hand_in(assignment, {"Textbook.pdf": book}, Kind.SOURCE)
    taken = " ".join(sentences(pages[26])[5:12])
    (ann,) = checked(assignment, Ann=f"{essay('own')}\n\n{taken}")
    with pypdfium2.PdfDocument(book) as pdf:
        number = next(
            n for n, page in enumerate(pdf, 1) if taken[:20] in " ".join(page.get_textpage().get_text_range().split())
        )
    source = assignment.submissions.sources().get()
    content = client.get(reverse("exports:case_file", args=[ann.pk, source.pk])).content
    text = pdf_text(content)
    assert len(pypdfium2.PdfDocument(content)) <= 5
    assert f"page {number} of the second text" in text and "the passages in context" in text
    assert sentences(pages[26])[3] in text and sentences(pages[2])[3] not in text
    assert f"page {number} of the second text" in words(visit(client, "pair", ann, source, view="passages"))


@pytest.mark.parametrize("scope", ["search", "course_search"])
@pytest.mark.parametrize("sentence", ["The zebra was in the orchard by noon", "It was not what it was for"])
def test_an_exact_sentence_comes_first_and_is_marked_once_opened(client, assignment, scope, sentence):
    closer = "Zebra orchard noon, noon orchard zebra. " * 5
    checked(assignment, Ann=f"{essay('a', 600)} {sentence}. {essay('b')}", Bo=closer + essay("c", 30))
    address = reverse(f"scans:{scope}", args=[assignment.pk if scope == "search" else assignment.course_id])
    best = parse(client.post(address, {"query": f"“{sentence.upper()}”"})).css_first(".entry")
    assert (words(best, "h3"), texts(best, "mark"), words(best, ".badge")) == ("Ann", [sentence], "Word for word")
    opened = parse(client.get(best.css_first("a").attributes["href"]))
    assert words(opened, "#found + .term") == sentence

"""What must hold on all the pages of a report."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support import checks
from tests.support.pages import by_name, parse, texts, visit
from webapp.courses.hiding import alias
from webapp.courses.models import Document

MARKUP = '<img src=x id="injected">"\'&'


def pages(client, assignment, one, other):
    def address(name, *things):
        return reverse(f"scans:{name}", args=[thing.pk for thing in things])

    query = {"query": one.text}
    return {
        "report": lambda: client.get(address("report", assignment)),
        "near": lambda: client.get(address("report", assignment), {"show": "near", "q": "student"}),
        "students": lambda: client.get(address("students", assignment)),
        "pair": lambda: client.get(address("pair", one, other)),
        "passages": lambda: client.get(address("pair", one, other), {"view": "passages"}),
        "submission": lambda: client.get(address("submission", one)),
        "search": lambda: client.post(address("search", assignment), query),
        "course search": lambda: client.post(address("course_search", assignment.course), query),
    }


def eventful_class(assignment, names, heading):
    """The first copied the second, heading and all; the next three are a group; the last could not be read."""
    essays = list(checks.class_texts(len(names)).values())
    essays[0] = essays[1] = f"{heading}\n\n{essays[0]}"
    work = list(checks.add_work(assignment, dict(zip(names, essays, strict=True))).values())
    work[-1].documents.update(state="unread", text="", reason="It needs a password.")
    work[0].documents.update(notices=[f"Hidden text was left out: “{heading}”."])
    checks.check(assignment)
    clue = {"kind": "same person", "person": names[1], "roles": "author"}
    assignment.scans.get().pairs.between(work[0].pk, work[1].pk).update(file_evidence=[clue])
    return work


def test_a_previewed_threshold_can_be_sent_back_from_a_german_page(client, assignment):
    eventful_class(assignment, [f"Student {n}" for n in range(8)], "Buses")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    page = visit(client, "report", assignment, score="0.35", cosine="0.75")
    fields = page.css("input[type=range], input[name$=_threshold]")
    assert [field.attributes["value"] for field in fields] == ["0.35", "0.75"] * 2
    assert texts(page, "output") == ["0,35", "0,75"]


@pytest.mark.parametrize("language", ["en", "de"])
def test_markup_in_names_and_essays_stays_text(client, assignment, language):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    assignment.name = MARKUP
    assignment.save()
    work = eventful_class(assignment, [f"{MARKUP} {n}" for n in range(8)], MARKUP)
    for name, load in pages(client, assignment, *work[:2]).items():
        page = parse(load())
        assert not page.css("#injected, img[src=x]"), name
        assert MARKUP in page.body.text(), name


def test_hidden_names_appear_nowhere(client, assignment):
    surnames = ["Okafor", "Lindqvist", "Marchetti", "Haddad", "Kobayashi", "Whitfield", "Gallagher", "Beckett"]
    heading = "By Mira Lindqvist, checked by M. OKAFOR"
    work = eventful_class(assignment, [f"Mira {surname}" for surname in surnames], heading)
    Document.objects.filter(submission=work[0]).update(name="okafor-essay.docx")
    shown = pages(client, assignment, *work[:2])
    assert all("Mira" in load().text for load in shown.values())

    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    for name, load in shown.items():
        html = load().text.lower()
        if "search" in name:
            html = html.partition("</textarea>")[2]  # what the teacher pasted is given back
        assert [word for word in ["Mira", *surnames] if word.lower() in html] == [], name
    assert alias(work[0].pk) in shown["pair"]().text
    assert not visit(client, "report", assignment, q="Okafor").css(".entry")
    assert texts(visit(client, "students", assignment, q=alias(work[3].pk)), "tbody th a") == [alias(work[3].pk)]

    client.post(reverse("courses:hide_names"), {"hide": "no"})
    assert "Okafor" in shown["report"]().text


def test_no_two_submissions_of_a_class_share_an_alias():
    assert len({alias(pk) for pk in range(7_000, 107_000)}) == 100_000


@pytest.mark.parametrize(("back", "led"), [("/pairs/1/2/", "/pairs/1/2/"), ("//example.org/", "/"), ("nowhere", "/")])
def test_hiding_names_leads_back_only_within_the_site(client, back, led):
    assert client.post(reverse("courses:hide_names"), {"hide": "yes", "next": back}).url == led


@pytest.mark.parametrize("hide", ["no", "yes"])
def test_a_larger_class_takes_no_more_queries(client, course, hide):
    client.post(reverse("courses:hide_names"), {"hide": hide})
    counts = []
    for classes in (1, 5):
        assignment = course.assignments.create(name=f"{classes} classes", paraphrase=False)
        for seed in range(classes):
            checks.add_work(
                assignment, {f"{name} {seed}": text for name, text in checks.class_texts(seed=seed).items()}
            )
        checks.check(assignment)
        work = by_name(assignment)
        counts.append({})
        for name, load in pages(client, assignment, work["Student 3 0"], work["Student 4 0"]).items():
            with CaptureQueriesContext(connection) as queries:
                load()
            counts[-1][name] = len(queries)
    assert counts[0] == counts[1]

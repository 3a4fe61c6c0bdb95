"""The report says why texts are alike, and one click acts on that."""

import pypdfium2
import pytest
from django.urls import reverse

from tests.support import checks
from tests.support.essays import essay, stock_essay
from tests.support.pages import by_name, parse, texts, visit, words
from webapp.courses.models import Kind
from webapp.review.models import Case

BOTS = {f"Bot {number}": stock_essay(number) for number in range(6)}
HONEST = {f"Honest {number}": essay(number) for number in range(8)}


def checked(assignment, work):
    checks.add_work(assignment, work | HONEST)
    checks.check(assignment)


def press(client, page, label):
    [button] = [each for each in page.css("button") if each.text().strip() == label]
    form = button.parent
    values = {each.attributes["name"]: each.attributes["value"] for each in form.css("[name][value]")}
    response = client.post(form.attributes["action"], values, follow=True)
    checks.run_jobs()
    return response


def flagged(assignment):
    return sorted(assignment.scans.current().get().pairs.filter(flagged=True).values_list("a__name", "b__kind"))


def test_an_alike_group_is_shown_apart_and_enters_the_queue_only_when_referred(client, assignment):
    checked(assignment, BOTS)
    page = visit(client, "report", assignment)
    assert "These 6 read alike" in words(page, ".alike")
    assert texts(page, ".alike p a") == list(BOTS)
    assert page.css(".alike .terms li")
    assert not page.css(".entry")
    assert not Case.objects.exists()

    address = page.css(".alike a.button")[-1].attributes["href"]
    assert len(parse(client.get(address)).css("[name=member]")) == 6
    chosen = [by_name(assignment)[name].pk for name in ("Bot 0", "Bot 2", "Bot 3")]
    assert client.post(address, {"member": chosen[:1]}).status_code == 400
    assert client.post(address, {"member": chosen, "note": "Could not explain it."}).status_code == 302
    assert client.post(address, {"member": chosen}).status_code == 400

    checks.check(assignment)
    assert {side for sides in Case.objects.queued().values_list("a", "b") for side in sides} == set(chosen)


def test_hidden_names_stay_out_of_the_phrases(client, assignment):
    signed = " Marguerite Featherstonehaugh recommended everything "
    work = {name: text.replace(". ", signed, 1) for name, text in BOTS.items()}
    checked(assignment, work | {"Marguerite Featherstonehaugh": essay("hers")})
    assert "Featherstonehaugh" in words(visit(client, "report", assignment), ".alike")
    export = reverse("exports:scan", args=[assignment.scans.get().pk, "json"])
    assert client.get(export).json()["alike"] == [list(BOTS)]

    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    assert "Featherstonehaugh" not in visit(client, "report", assignment).html + client.get(export).text


def test_pasted_reference_answers_stop_their_wording_from_counting(client, assignment):
    checked(assignment, {name: BOTS[name] for name in ("Bot 0", "Bot 1")})
    assert flagged(assignment) == [("Bot 0", "work")]
    for name in ("Bot 2", "Bot 3"):
        client.post(reverse("courses:add_text", args=[assignment.pk]), {"kind": "reference", "text": BOTS[name]})
    checks.run_jobs()

    assert flagged(assignment) == []
    page = visit(client, "report", assignment)
    assert "shares wording with a reference answer" in words(page, "#apart")
    assert parse(client.get(page.css_first("#apart a").attributes["href"])).css("mark")


def test_each_group_shows_its_own_text_which_can_be_kept_as_a_source(client, assignment):
    one, other = essay("one", 140), essay("other", 140)
    half = " ".join(one.split()[:70])
    parts = {"A1": one, "A2": one, "A3": one, "Half": half, "B1": other, "B2": other, "Both": f"{one} xx {other}"}
    checked(assignment, {name: f"{essay(name)}\n\n{text}" for name, text in parts.items()})
    page = visit(client, "report", assignment)
    larger, smaller = sorted(page.css(".shared"), key=lambda card: -len(card.css("li")))
    assert texts(larger, "li") == ["A1100%", "A2100%", "A3100%", "Both100%", "Half50%"]
    assert texts(smaller, "li bdi") == ["B1", "B2", "Both"]
    assert words(larger, "blockquote").split() == one.rstrip(".").split()

    press(client, larger, "Keep it as a source")
    assert [name for name, kind in flagged(assignment) if kind == "source"] == ["A1", "A2", "A3", "Both", "Half"]
    assert [texts(card, "li bdi") for card in visit(client, "report", assignment).css(".shared")] == [
        ["B1", "B2", "Both"]
    ]
    assert "nothing was added" in press(client, larger, "Keep it as a source").text
    assert assignment.submissions.sources().count() == 1


@pytest.mark.parametrize("joint", ["\n\n", " "], ids=["a form", "a task that openings restate"])
def test_what_was_handed_out_becomes_a_template_in_one_click(client, assignment, joint):
    task = essay("task", 24)
    checked(assignment, {f"Student {number}": task + joint + essay(("own", number), 400) for number in range(6)})
    press(client, visit(client, "report", assignment), "Use as a template")
    assert assignment.submissions.get(kind=Kind.TEMPLATE).text == task.rstrip(".")
    assert not visit(client, "report", assignment).css(".common")
    assert "6%" in texts(visit(client, "students", assignment), "td")


def test_one_students_matches_download_as_a_pdf(client, assignment, scan):
    student = by_name(assignment)["Student 4"]
    [link] = [a for a in visit(client, "submission", student).css("a") if "Download as PDF" in a.text()]
    pdf = pypdfium2.PdfDocument(client.get(link.attributes["href"]).content)
    printed = " ".join(word for page in pdf for word in page.get_textpage().get_text_range().split())
    assert all(each in printed for each in ("Student 3", "Student 5", " ".join(student.text.split()[:6])))
    assert "Student 1" not in printed

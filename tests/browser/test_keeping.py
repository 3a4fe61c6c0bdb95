"""What a browser must keep, and what it must not: notes, filters and searches, and names once they are hidden."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from tests.support.checks import PASSWORD
from tests.support.pages import by_name, sign_in
from tests.support.review import case_of
from webapp.accounts import invitations
from webapp.review.models import CaseEvent


@pytest.fixture
def go(page, live_server, client, scan, admin):
    sign_in(page, live_server, client, admin)
    return lambda name, *things: page.goto(live_server.url + reverse(name, args=[thing.pk for thing in things]))


def test_names_stay_hidden_after_back_and_filters_stay_chosen(page, go, assignment):
    go("scans:students", assignment)
    go("scans:report", assignment)
    page.get_by_label("Sort").select_option("cosine")
    page.wait_for_url("**sort=cosine**")
    page.get_by_role("button", name="Hide names").click()
    expect(page.get_by_role("button", name="Show names")).to_be_visible()
    expect(page.get_by_label("Sort")).to_have_value("cosine")
    while "students" not in page.url:
        page.go_back()
        expect(page.get_by_role("button", name="Show names")).to_be_visible()
        expect(page.locator("body")).not_to_contain_text(re.compile(r"Student [1-8]\b"))


def test_a_search_outlasts_hide_names_and_back_and_its_sentence_is_shown_once_opened(page, go, assignment):
    sentence = by_name(assignment)["Student 2"].text.split(". ")[12].split("\n")[-1]
    go("scans:search", assignment)
    page.get_by_label("Paste a sentence").fill(sentence)
    page.get_by_role("button", name="Search", exact=True).click()
    page.get_by_role("button", name="Hide names").click()
    expect(page.get_by_role("button", name="Show names")).to_be_visible()
    page.locator(".entry a").first.click()
    expect(page.locator(".sheet .term")).to_have_text(sentence)
    expect(page.locator(".sheet .term")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".entry mark").first).to_have_text(sentence)


def test_a_note_is_saved_once_goes_with_assign_and_outlasts_the_session(page, go, assignment, admin):
    case = case_of(assignment)
    go("scans:pair", case.a, case.b)
    note = page.locator("#decision-note")
    note.fill("For Ada.")
    page.get_by_label("Reviewer", exact=True).select_option(label="Ada Admin")
    page.get_by_role("button", name="Assign").click()
    expect(page.locator(".timeline")).to_contain_text("For Ada.")
    expect(note).to_have_value("")

    note.fill("Written at length.")
    page.get_by_label("Poor practice").check()
    Session.objects.all().delete()
    page.get_by_role("button", name="Save decision").click()
    page.get_by_label("Email").fill(admin.email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(note).to_have_value("Written at length.")
    page.get_by_role("button", name="Save decision").dblclick()
    expect(page.locator(".note.success").first).to_have_text("Saved: poor practice.")
    expect(note).to_have_value("")
    assert list(CaseEvent.objects.values_list("note", flat=True)) == ["For Ada.", "Written at length."]


def test_people_and_terms_fit_a_phone(page, go, assignment, admin):
    invitations.invite(admin, "somebody.with.a.long.name@department.example.edu", "teacher")
    page.set_viewport_size({"width": 375, "height": 800})
    for address in (["accounts:people"], ["scans:submission", by_name(assignment)["Student 1"]]):
        go(*address)
        overflows = page.locator(".table-wrap").evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)")
        assert set(overflows) == {0}, address

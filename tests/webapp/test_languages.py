"""The site in other languages. Sentences are looked up, not quoted, so that translators may improve them."""

import json
import pickle
from datetime import date

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation
from selectolax.lexbor import LexborHTMLParser

from plagcheck import messages
from tests.support import checks, tour
from tests.support.reports import pdf_text
from tests.support.unmarked import SHOWN_ATTRIBUTES
from webapp import local
from webapp.accounts import invitations, tokens
from webapp.accounts.models import User

GERMAN = {"Accept-Language": "de-CH,de;q=0.9,en;q=0.5"}


def said(language, english):
    with translation.override(language):
        sentence = translation.gettext(english)
    assert sentence != english
    return sentence


def language_of(response):
    return LexborHTMLParser(response.text).css_first("html").attributes["lang"]


def choose(client, language):
    return client.post(reverse("accounts:profile"), {"language": language, "email_reports": "on"}, follow=True)


@pytest.fixture
def pair(scan):
    first = scan.pairs.order_by("rank").first()
    return first.a_id, first.b_id


@pytest.mark.parametrize(
    ("asked", "given"), [("de-CH", "de"), ("ja,fr;q=0.5", "fr"), ("en-US,es;q=0.5", "en-gb"), ("ja", "en-gb")]
)
def test_a_visitor_gets_the_browsers_language(client, db, asked, given):
    response = client.get(reverse("accounts:sign_in"), headers={"Accept-Language": asked})
    assert language_of(response) == response["Content-Language"] == given
    assert translation.get_language() == "en-gb"  # nothing lingers in the thread


def test_a_persons_choice_beats_the_browser_until_it_is_undone(teacher):
    client = Client(headers=GERMAN)
    client.force_login(teacher)
    response = choose(client, "es")
    assert language_of(response) == "es"
    assert said("es", "Saved.") in response.text
    assert language_of(choose(client, "")) == "de"


def test_a_language_that_has_gone_gives_way_to_the_browsers(client, teacher):
    User.objects.update(language="tlh")
    client.force_login(teacher)
    assert language_of(client.get("/", headers=GERMAN)) == "de"


def test_dates_and_numbers_are_local():
    with translation.override("de"):
        assert local.long_day(date(2027, 3, 2)) == "2. März 2027"
        assert local.number(12345.678, 2) == "12.345,68"
        assert messages.local_format("{:,} {:.2f} {}", 12345, 0.5, "a.b, c") == "12.345 0,50 a.b, c"
    assert local.number(12345.678, 2) == "12,345.68"


def test_a_message_is_stored_and_passed_on_without_its_language():
    english = messages.Message("checks.left_out", count=1200, reason=messages.Message("checks.late"))
    with translation.override("de"):
        german = pickle.loads(pickle.dumps(english))
    assert "1.200" in german
    assert said("de", "It was handed in late.") in german
    assert json.loads(json.dumps(messages.to_json(german)), object_hook=messages.from_json) == english


def test_each_email_is_in_its_readers_language(delivered, assignment, teacher, colleague):
    User.objects.filter(pk=teacher.pk).update(language="fr")
    signing_in = {"username": colleague.email, "password": "a long password"}
    colleague.set_password(signing_in["password"])
    colleague.save()
    Client(headers=GERMAN).post(reverse("accounts:sign_in"), signing_in)
    checks.add_work(assignment, checks.class_texts())
    checks.check(assignment, teacher)
    bodies = {message["To"]: message.get_body("plain").get_content() for message in delivered()}
    assert said("fr", "Open the report") in bodies[teacher.email]
    assert said("de", "Open the report") in bodies[colleague.email]


def test_an_invitation_is_in_the_inviters_language(delivered, admin):
    with translation.override("es"):
        invitations.invite(admin, "new@example.edu", "teacher")
    (message,) = delivered()
    assert said("es", "Create your account") in message.get_body("plain").get_content()


def test_a_students_copy_can_be_in_another_language(client, teacher, pair):
    client.force_login(teacher)
    address = reverse("exports:case_file", args=pair)
    form = LexborHTMLParser(client.get(reverse("scans:pair", args=pair)).text).css_first(f'form[action="{address}"]')
    assert {"de", "es", "fr"} <= {option.attributes["value"] for option in form.css("option")}
    text = pdf_text(client.get(address, {"copy": "a", "language": "es"}).content)
    assert said("es", "Another student") in text
    assert said("es", "How it was checked") in text
    assert client.get(address, {"copy": "a", "language": "tlh"}).status_code == 404


def test_the_api_is_english_unless_a_pdf_is_asked_for_in_another_language(teacher, pair):
    User.objects.update(language="de")
    english = Client(headers={"Authorization": f"Bearer {tokens.create_token(teacher, 'script')}"})
    details, case_file = (reverse(f"api:{name}", args=pair) for name in ("get_pair", "download_case_file"))
    assert "matching words" in " ".join(english.get(details, headers=GERMAN).json()["reasons"])
    assert "How it was checked" in pdf_text(english.get(case_file, headers=GERMAN).content)
    assert said("fr", "How it was checked") in pdf_text(english.get(case_file, {"language": "fr"}).content)
    assert english.get(case_file, {"language": "tlh"}).status_code == 422


@pytest.mark.parametrize("format", ["csv", "json"])
def test_data_files_are_the_same_in_every_language(client, teacher, scan, format):
    client.force_login(teacher)
    address = reverse("exports:scan", args=[scan.pk, format])
    assert client.get(address, headers=GERMAN).content == client.get(address).content


def test_no_page_has_a_local_number_where_a_browser_reads_it(client, admin):
    def figures(response):
        return {
            (node.tag, name, value)
            for node in LexborHTMLParser(response.content).css("*:not([name=csrfmiddlewaretoken])")
            for name, value in node.attributes.items()
            if name not in SHOWN_ATTRIBUTES and value and "." in value and any(map(str.isdigit, value))
        }

    addresses, _ = tour.furnish(admin)
    client.force_login(admin)
    for name, address in addresses.items():
        english = client.get(address)
        if english.get("Content-Type", "").startswith("text/html"):
            german = client.get(address, headers=GERMAN)
            assert german.status_code == english.status_code, name
            assert figures(english) - figures(german) == set(), name

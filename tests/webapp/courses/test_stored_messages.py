import json
from importlib import import_module

import pytest
from django.db import connection
from django.db.models import TextField
from django.db.models.functions import Cast

from plagcheck.messages import Message, from_json, to_json
from plagcheck.reading import Limits, refusals
from plagcheck.reports.blanking import Blanker
from plagcheck.reports.identities import Identity
from tests.support.checks import check, essay
from tests.support.uploading import hand_in, zipped
from webapp.courses.migrations import _sentences
from webapp.courses.models import Document, Student
from webapp.fields import has_code
from webapp.privacy.erasure import erase_student


def test_a_refusal_is_stored_as_its_status_and_code(assignment):
    hand_in(assignment, {"Ann Lee.zip": zipped({"essay.txt": "Some words."})[:-9], "Bo Chen.txt": essay(1)})
    document = Document.objects.annotate(stored=Cast("reason", TextField())).get(
        has_code("reason", "intake.damaged_zip")
    )
    assert json.loads(document.stored) == {"$code": "intake.damaged_zip"}
    assert (document.outcome.status, document.outcome.message[:19]) == ("damaged", "This ZIP is damaged")


@pytest.mark.parametrize("sentence", [each for known in _sentences.SENTENCES.values() for each in known])
def test_every_sentence_of_the_first_release_has_a_code_that_can_be_worded(sentence):
    code, template = sentence
    text = dict.fromkeys(_sentences.TEXT_ARGUMENTS, "a {b}. (c)\n“d”")
    numbers = dict.fromkeys(["limit", "unread", "pages", "count", "line", "row", "rows", "columns", "cells"], "1,200")
    message = from_json(dict(_sentences.coded(template.format(**text, **numbers))))
    assert isinstance(message, Message) and message.code == code
    assert set(message.args.values()) <= {1200, text["quote"]}


def test_an_old_refusal_gets_the_status_of_a_new_one_and_an_unknown_one_is_kept():
    for refusal in (refusals.too_large(Limits()), refusals.password(), refusals.unknown_format("reading.heic")):
        assert _sentences.status_of(str(refusal)) == refusal.status
    assert (_sentences.coded("It is damaged."), _sentences.status_of("It is damaged.")) == (
        "It is damaged.",
        "unreadable",
    )


def test_the_error_of_an_old_check_becomes_a_code():
    coded = import_module("webapp.scans.migrations.0005_error_codes").coded
    old = (
        "The check stopped while reading the files: the server met an error (KeyError), which its log describes. "
        "Nothing that was uploaded is lost."
    )
    error = json.loads(json.dumps(coded(old)), object_hook=from_json)
    assert (error.code, error) == ("site.check_failed", old.replace(": the", ". The"))
    assert coded("Something else.") == "Something else."


def test_a_name_in_the_arguments_of_a_notice_can_be_blanked(assignment):
    hand_in(assignment, {"Ann Lee.html": f"<p>{essay(1)}</p><p hidden>Ann Lee wrote this.</p>"})
    check(assignment)
    [notice] = Document.objects.get().notices
    assert (notice.code, notice.args) == ("reading.hidden_text", {"count": 4, "quote": "Ann Lee wrote this."})
    stored = json.dumps(to_json(Blanker([Identity(["Ann Lee"])])(notice)))
    assert "wrote this" in stored and "Ann" not in stored


def test_erasure_reaches_the_arguments_of_a_notice(assignment, admin):
    def stored():
        with connection.cursor() as cursor:
            return str(
                [cursor.execute(f"SELECT * FROM {t}").fetchall() for t in connection.introspection.table_names()]
            )

    hand_in(assignment, {"Ann Lee.html": f"<p>{essay(1)}</p><p hidden>A xylograph.</p>", "Bo Chen.txt": essay(2)})
    check(assignment)
    assert "xylograph" in stored()
    erase_student(admin, Student.objects.get(name="Ann Lee"))
    assert "xylograph" not in stored()

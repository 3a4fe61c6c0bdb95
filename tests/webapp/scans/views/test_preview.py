"""A threshold's preview counts what keeping it would flag, in every kind of class."""

import pytest
from django.urls import reverse

from tests.support.checks import run_jobs
from tests.support.exercises import choices, copied, moodle_quiz
from tests.support.pages import visit
from tests.support.programs import program, renamed, written
from tests.support.uploading import hand_in


def programs():
    files = {f"Student {n}/Main.java": written(program(n), "java") for n in range(6)}
    return files | {"Student 6/Main.java": renamed(files["Student 0/Main.java"])}


@pytest.mark.parametrize(
    "files", [programs, lambda: {"quiz.csv": moodle_quiz(copied(choices()))}], ids=["code", "quiz"]
)
def test_a_cosine_that_would_flag_nothing_previews_nothing_more(client, teacher, assignment, files):
    hand_in(assignment, files())
    run_jobs()
    client.force_login(teacher)
    previewed = visit(client, "report", assignment, cosine=0.01).css(".entry")

    client.post(reverse("scans:adjust", args=[assignment.pk]), {"score_threshold": 0.5, "cosine_threshold": 0.01})
    run_jobs()
    scan = assignment.scans.current().get()
    assert scan.settings.cosine_threshold == 0.01
    assert len(previewed) == scan.flagged_count == 1

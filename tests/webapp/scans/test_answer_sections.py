from importlib import import_module

import numpy as np
from django.apps import apps

from plagcheck.matching.paraphrase import Embedding
from plagcheck.matching.paraphrase.choices import main_model
from plagcheck.matching.paraphrase.embedding import embed_missing
from tests.support.checks import check, essay, flagged_names
from tests.support.pages import texts, visit
from tests.support.uploading import hand_in, table
from webapp.courses.models import Document
from webapp.scans.models import KeptEmbedding
from webapp.scans.models.report import fingerprint

migration = import_module("webapp.scans.migrations.0006_answer_sections")
HEADERS = ["Name", "What?", "Why?", "How?"]
ROWS = [["Ann Lee", essay(1, 90), "", essay(2, 90)], ["Bo Chen", essay(3, 90), essay(4, 90), essay(5, 90)]]


def test_an_answer_matches_only_answers_to_its_own_question(assignment):
    others = [[f"Pupil {n}", *(essay((n, question), 90) for question in range(3))] for n in range(6)]
    copies = [["Cy Dunn", essay(6, 90), ROWS[0][1], essay(7, 90)], ["Di Park", essay(8, 90), *ROWS[1][2:]]]
    hand_in(assignment, {"answers.csv": table(HEADERS, *ROWS, *copies, *others)})
    assert flagged_names(check(assignment)) == [["Bo Chen", "Di Park"]]


def test_a_row_of_the_first_release_keeps_its_offsets_result_and_embedding(assignment):
    files = {"answers.csv": table(HEADERS, *ROWS)}
    hand_in(assignment, files)
    result = check(assignment).results.get(submission__name="Ann Lee")
    old = "\n\x1e\n".join(ROWS[0][1:])
    result.submission.documents.update(text=old, sections=[])
    result.submission.results.update(fingerprint=fingerprint(old))
    embedding = Embedding(main_model().id, migration.digest(old), np.array([[0, 9, 1]]), np.ones((1, 4), np.int8))
    kept = {"model": main_model().id, "fingerprint": fingerprint(old), "data": embedding.to_bytes()}
    KeptEmbedding.objects.update_or_create(submission=result.submission, defaults=kept)

    migration.to_sections(apps, None)

    content = result.submission.content
    assert len(content.text) == len(old) and "\x1e" not in content.text
    answers = [(each.question, each.name, content.text[each.start : each.end]) for each in content.sections]
    assert answers == [(1, "What?", ROWS[0][1]), (3, "How?", ROWS[0][3])]
    assert result.submission.results.get().fits(content.text)
    row = KeptEmbedding.objects.get(submission=result.submission)
    assert row.fingerprint == fingerprint(content.text)
    stored = Embedding.from_bytes(bytes(row.data))
    assert embed_missing([content.text], [stored], None, main_model()) == [stored]
    assert Document.objects.get(submission=result.submission).file.read() == old.encode()
    assert hand_in(assignment, files).added == 0


def test_pages_show_each_answer_under_its_question(client, teacher, assignment):
    client.force_login(teacher)
    hand_in(assignment, {"answers.csv": table(HEADERS, *ROWS)})
    check(assignment)
    ann, bo = assignment.submissions.order_by("name").values_list("pk", flat=True)
    assert texts(visit(client, "pair", ann, bo), ".pane-a .question") == ["What?", "How?"]
    assert texts(visit(client, "submission", bo), ".question") == HEADERS[1:]

import threading

from django.urls import reverse

from plagcheck.messages import Message
from plagcheck.reports.pdf.typeset import NotTypeset
from tests.support import checks, documents
from tests.support.erasure import upload
from tests.support.essays import essay, zipped
from webapp.courses.models import Document
from webapp.privacy.deletion import delete_submission
from webapp.scans.exports import printing
from webapp.scans.models import PdfRequest


def check(assignment, texts):
    upload(assignment, "class.zip", zipped(texts, ".docx", documents.docx))
    checks.run_jobs()
    return assignment.scans.last()


def test_no_text_is_stored_past_a_submissions_limit(assignment, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MAX_WORDS", "1000")
    texts = {"Ann Lee/report": essay(1, 150), "Bo Chen/report": essay(2), "Ann Lee/notes": essay(3, 600)}
    check(assignment, texts)
    more = texts | {"Ann Lee/more notes": essay(4, 600)}
    scan = check(assignment, more)

    anns = Document.objects.filter(submission__name="Ann Lee")
    assert {each.name: (each.status, len(each.text.split())) for each in anns} == {
        "report.docx": ("", 150),
        "notes.docx": ("too large", 0),
        "more notes.docx": ("too large", 0),
    }
    assert scan.compared_count == 2


def download(client, scan):
    client.force_login(scan.assignment.created_by)
    return client.get(reverse("exports:scan", args=[scan.pk, "pdf"]))


def test_one_download_too_many_is_asked_to_come_back(client, scan, monkeypatch):
    monkeypatch.setattr(printing, "_places", threading.Semaphore(0))
    page = download(client, scan)
    assert (page.status_code, page["Retry-After"], "Many PDFs are being made" in page.text) == (503, "60", True)


def test_a_pdf_past_a_limit_says_so(client, scan, monkeypatch):
    def refuse(*_, **__):
        raise NotTypeset(Message("limits.pdf_too_slow", limit=120))

    monkeypatch.setattr(printing, "export_scan", refuse)
    page = download(client, scan)
    assert (page.status_code, "took over 120 s" in page.text, PdfRequest.objects.exists()) == (413, True, False)


def test_a_pdf_that_nobody_fetched_goes_with_any_of_its_texts(scan, teacher):
    PdfRequest.objects.create(assignment=scan.assignment, user=teacher)
    printing.take_turn(printing.MAKERS[0])
    assert bytes(PdfRequest.objects.get().content).startswith(b"%PDF")
    delete_submission(teacher, scan.assignment.submissions.first())
    assert not PdfRequest.objects.exists()


def test_a_pdf_whose_worker_died_is_not_waited_for(scan, teacher):
    PdfRequest.objects.create(assignment=scan.assignment, user=teacher, maker=printing.MAKERS[0])
    printing.take_turn(printing.MAKERS[0])
    assert PdfRequest.objects.get(done=True).error.code == "limits.pdf_failed"

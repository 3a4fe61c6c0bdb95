"""From the home page's form to a report, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import documents
from tests.support.checks import PASSWORD, essay, run_jobs
from tests.support.servers import wait_for
from tests.support.uploading import counted, moodle, names, teams, zipped
from webapp.courses import sample, uploads
from webapp.courses.models import Assignment

SLOW = {"timeout": 120_000}


def sign_in(page, url):
    page.goto(url)
    page.get_by_label("Email").fill("teacher@example.edu")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"{url}/")


def fill_in(page, files):
    page.get_by_label("Assignment").fill("Essay 1")
    page.get_by_label("Course", exact=True).fill("History")
    buffers = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    page.set_input_files("input[name=work]", buffers)


def start(page):
    page.get_by_role("button", name="Start the check").click()
    page.wait_for_url(re.compile("/assignments/"))


@pytest.fixture
def real(page, site):
    """Signed in to a site with its own worker."""
    site.call("teacher", "teacher@example.edu")
    sign_in(page, site.url)
    return page


@pytest.fixture
def light(page, live_server, teacher):
    """Signed in to a site in this process, whose jobs the test runs."""
    sign_in(page, live_server.url)
    return page


def test_a_zip_leads_to_a_report_with_the_copy_on_top_and_an_email(real):
    work = {moodle(f"Honest Writer{'abcd'[n]}", n, "essay.docx"): documents.docx(essay(n)) for n in range(4)}
    work[moodle("Yan Young", 8, "essay.pdf")] = documents.pdf(essay(9))
    work[moodle("Zoe Zeller", 9)] = essay(9)
    work[moodle("Lee Locke", 10, "locked.docx")] = documents.locked_docx()
    fill_in(real, {"download.zip": zipped(work)})
    start(real)

    expect(real.locator("main a[href*='/pairs/']").first).to_be_visible(**SLOW)
    real.locator("main a[href*='/pairs/']").first.click()
    expect(real.locator("main")).to_contain_text("Yan Young")
    expect(real.locator("main")).to_contain_text("Zoe Zeller")
    expect_email(real, "Essay 1")


def test_the_sample_class_shows_its_copies(real):
    real.get_by_role("button", name="Try the sample class").click()

    for kind in ("copy", "paragraph", "disguised"):
        for name in sample.PLANTED[kind]:
            expect(real.locator("main")).to_contain_text(name, **SLOW)
    expect_email(real, sample.ASSIGNMENT)


def expect_email(page, words):
    outbox = re.sub("(//[^/]+)/.*", r"\1/outbox/", page.url)
    wait_for(lambda: words in page.request.get(outbox).text(), every=0.5)
    page.goto(outbox)
    expect(page.locator("main").get_by_role("link", name=words)).to_have_count(1)


def test_a_folder_arrives_whole_through_small_chunks_and_a_dropped_connection(light, tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "CHUNK_SIZE", 1000)
    texts = {name: essay(seed) for seed, name in enumerate(["Ann Lee", "Bo Diaz", "José Núñez"])}
    for name, text in texts.items():
        (tmp_path / "Class" / name).mkdir(parents=True)
        (tmp_path / "Class" / name / "essay.txt").write_text(text)
    light.route("**/?offset=1000", lambda route: (route.fetch(), route.abort()), times=1)

    fill_in(light, {})
    light.locator("[data-kind=work] [webkitdirectory]").set_input_files(tmp_path / "Class")
    expect(light.locator("[data-kind=work]")).to_contain_text("3 files")
    start(light)
    Assignment.objects.update(paraphrase=False)
    run_jobs()

    submissions = Assignment.objects.get().submissions.all()
    assert {submission.name: counted(submission) for submission in submissions} == {n: [t] for n, t in texts.items()}


def test_a_dropped_folder_keeps_its_paths_and_all_of_its_files(light, tmp_path):
    for number in range(120):  # the browser lists a folder a hundred entries at a time
        (tmp_path / f"Writer {number}").mkdir()
        (tmp_path / f"Writer {number}" / "essay.txt").write_text("text")
    fill_in(light, {})
    box = light.locator("[data-kind=work]").bounding_box()
    drag = {
        "x": box["x"] + 20,
        "y": box["y"] + 20,
        "data": {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1},
    }
    devtools = light.context.new_cdp_session(light)
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, **drag})
    expect(light.locator("[data-kind=work]")).to_contain_text("120 files")
    start(light)

    paths = {file["path"] for file in Assignment.objects.get().uploads.get().manifest}
    assert paths == {f"{tmp_path.name}/Writer {number}/essay.txt" for number in range(120)}


def test_too_large_an_upload_is_refused_on_the_form(light, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MAX_UPLOAD_MB", "1")
    fill_in(light, {"big.zip": bytes(2**21)})
    light.get_by_role("button", name="Start the check").click()

    expect(light.get_by_role("alert")).to_contain_text("Too large")
    expect(light.get_by_label("Assignment")).to_have_value("Essay 1")


def test_a_teams_download_asks_which_assignment(light):
    fill_in(light, {"teams.zip": zipped({teams("Ann Lee"): essay(1), teams("Bo Diaz", 1, "Essay 2"): essay(2)})})
    start(light)
    Assignment.objects.update(paraphrase=False)
    run_jobs()

    light.get_by_label("Essay 2").check()
    light.get_by_role("button", name="Check this one").click()
    expect(light.get_by_text("Checking that assignment")).to_be_visible()
    run_jobs()

    assert names(Assignment.objects.get()) == ["Bo Diaz"]

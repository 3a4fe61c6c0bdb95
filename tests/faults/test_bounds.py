"""What one student hands in, or one teacher asks for, cannot take the site down. Every process has a cap on memory."""

import io
import json
import random
import signal
import socket
import subprocess
import sys
import zipfile
from contextlib import ExitStack

import pytest
import requests

from tests.support.capped import CappedSite, cap, is_typesetting, peak_memory, typesetters
from tests.support.essays import PLANTED, class_texts, essay, zipped
from tests.support.remote_api import RemoteCaller, token_for
from tests.support.visitor import Visitor

MOST_MEGABYTES = 700


def archive(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as members:
        for name, data in files.items():
            members.writestr(name, data)
    return content.getvalue()


def class_with(files):
    """Student 1 hands in these beside their report, which has a passage of Student 2's."""
    texts = {f"{name}/report.txt": text for name, text in class_texts().items()}
    return archive(texts | {"Student 1/more.zip": archive(files)})


@pytest.fixture(scope="module")
def figures():
    rng = random.Random(1)
    rows = "".join(",".join(f"{rng.random():.6f}" for _ in range(100)) + "\n" for _ in range(9))
    return class_with({f"run {number}.csv": f"{number}\n" + rows * 640 for number in range(20)})


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bounds")
    for name in ("data", "essays"):
        (folder / name).mkdir()
        (folder / name).chmod(0o755)
    with CappedSite(folder, PLAGCHECK_FILES_DIR=folder / "essays", PLAGCHECK_WEB_THREADS=2) as site:
        yield site.start()


@pytest.fixture(scope="module")
def api(site):
    return RemoteCaller(site, token_for(site, "admin"))


def stored_bytes(site):
    files = [path for name in ("data", "essays") for path in (site.folder / name).rglob("*") if path.is_file()]
    return sum(path.stat().st_size for path in files if path.name != "reserve")


def unread_files(site, api, download):
    """Check a class, and give the reasons why files of Student 1 were not compared."""
    teacher, before = Visitor(site, "teacher@example.edu"), stored_bytes(site)
    pk = site.call("new_assignment")
    with peak_memory(site.process.pid) as peaks:
        teacher.upload({"class.zip": download}, pk)
        assert site.finished(pk) == {"state": "done", "compared": 8, "flagged": PLANTED}
        first = api("GET", f"/assignments/{pk}/submissions")["items"][0]
        page = teacher.request("GET", f"/submissions/{first['id']}/")
    assert 0 < max(peaks.values()) < MOST_MEGABYTES
    assert len(page.content) < 10**6
    assert stored_bytes(site) - before < 20 * 10**6
    return [file["reason"] for file in first["files"] if file["reason"]]


def test_data_files_are_listed_and_the_report_is_compared(site, api, figures):
    assert ["holds data" in reason for reason in unread_files(site, api, figures)] == [True] * 20


def test_a_hundred_huge_logs_are_refused_before_they_are_stored(site, api):
    logs = class_with({f"{number}.log": f"{number}\n" + "all is ok\n" * 160_000 for number in range(100)})
    assert ["500,000 words in all" in reason for reason in unread_files(site, api, logs)] == [True] * 100


def compare(download, folder):
    (folder / "class.zip").write_bytes(download)
    (folder / "tmp").mkdir()
    command = ["env", f"TMPDIR={folder / 'tmp'}", sys.executable, "-m", "plagcheck", "compare", folder / "class.zip"]
    process = subprocess.Popen([*command, "--format", "json", "--output", folder / "report.json"])
    cap(process.pid)
    return process


def test_the_command_line_lists_data_files_too(figures, tmp_path):
    with compare(figures, tmp_path) as process, peak_memory(process.pid) as peaks:
        assert process.wait() == 0
    report = json.loads((tmp_path / "report.json").read_text())
    assert [[pair["a"], pair["b"]] for pair in sorted(report["pairs"], key=str) if pair["flagged"]] == PLANTED
    assert str(report["submissions"][0]).count("holds data") >= 20
    assert max(peaks.values()) < MOST_MEGABYTES


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_command_leaves_nothing_unpacked(site, figures, tmp_path, number):
    with compare(figures, tmp_path) as process:
        site.wait_for(lambda: any(tmp_path.glob("tmp/*/*")), 60, every=0.01)
        process.send_signal(number)
        assert process.wait() != 0
    site.wait_for(lambda: not any(tmp_path.glob("tmp/*")), seconds=0 if number == signal.SIGTERM else 60)


def test_folders_made_by_hand_become_private(site, api):
    api.finished(api.new_check({"class.zip": zipped(class_texts())}))
    kept = [path for name in ("data", "essays") for path in (site.folder / name, *(site.folder / name).rglob("*"))]
    assert len(kept) > 12
    assert [path for path in kept if path.exists() and path.stat().st_mode & 0o077] == []


def test_a_huge_list_of_files_is_refused_unread(site):
    manifest = json.dumps([{"path": "a", "size": 1}] * 2_000_000)
    teacher, pk = Visitor(site), site.call("new_assignment")
    with peak_memory(site.process.pid) as before:
        teacher.request("GET", "/")
    with peak_memory(site.process.pid) as peaks, pytest.raises(requests.HTTPError) as refusal:
        teacher.request("POST", f"/assignments/{pk}/upload/", files={"manifest": manifest})
    assert (refusal.value.response.status_code, refusal.value.response.json()["error"][:14]) == (400, "Too many files")
    assert peaks[site.process.pid] < before[site.process.pid] + 100


def test_pdfs_hold_up_no_page_and_end_with_the_site(site, api):
    pk = api.new_check({"class.zip": zipped({f"Student {number}": essay(1, 500) for number in range(100)})})
    api.finished(pk)
    assert api.request("GET", "/pairs/1/2/case-file.pdf").content.startswith(b"%PDF")
    request = f"GET /api/assignments/{pk}/report.pdf HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {api.token}"

    with ExitStack() as tabs:
        for _ in range(8):
            tab = tabs.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            tab.sendall(f"{request}\r\n\r\n".encode())
        site.wait_for(lambda: site.call("rows", "scans.PdfRequest", {}) == 8)  # on a site with two threads
        [typesetter] = site.wait_for(lambda: typesetters(site))
        assert api("GET", f"/assignments/{pk}/check")["state"] == "done"
        assert site.call("rows", "scans.PdfRequest", {"done": False}) == 8
    site.wait_for(lambda: site.call("rows", "scans.PdfRequest", {}) == 0)

    assert is_typesetting(typesetter)
    site.process.kill()
    site.wait_for(lambda: not is_typesetting(typesetter), seconds=5)

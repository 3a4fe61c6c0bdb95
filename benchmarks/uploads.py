"""Big uploads through a real browser, site and worker, with at most 1,024 open files.

    python -m benchmarks.uploads [--files 2000] [--zip-mb 1024]

Needs chromium, and Linux for the peak memory.
"""

import argparse
import random
import re
import resource
import shutil
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from tests.support import documents
from tests.support.essays import essay
from tests.support.site import Site
from tests.support.visitor import PASSWORD

PHOTO_MB = 8


def loose_files(folder: Path, count: int) -> list[Path]:
    paths = [folder / f"Writer {number}.txt" for number in range(count)]
    for number, path in enumerate(paths):
        path.write_text(essay(number, 400))
    return paths


def big_zip(folder: Path, megabytes: int) -> list[Path]:
    """Essays with a large picture each, which is what makes real downloads big."""
    path = folder / "class.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(megabytes // PHOTO_MB):
            content = documents.docx(essay(number, 400), images=[random.Random(number).randbytes(PHOTO_MB * 2**20)])
            archive.writestr(f"Ann Writer_{number}_assignsubmission_file/essay.docx", content)
    return [path]


def peak_megabytes(pid: int) -> int:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


def measure(page: Page, folder: Path, title: str, paths: list[Path]) -> None:
    with Site(folder) as site:
        site.start().call("teacher", "teacher@example.edu")
        page.goto(site.url)
        page.get_by_label("Email").fill("teacher@example.edu")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_label("Assignment").fill("Essay")
        page.get_by_label("Course", exact=True).fill("History")
        page.set_input_files("input[name=work]", paths)
        start = time.perf_counter()
        page.get_by_role("button", name="Start the check").click()
        page.wait_for_url(re.compile("/assignments/"))
        uploading = time.perf_counter() - start
        checking = site.wait_for(lambda: site.call("seconds_to_report", 1), 900)
        site.finished(1)
        read = site.call("rows", "courses.Document", {"state": "read"})
        memory = [peak_megabytes(pid) for pid in (site.process.pid, *site.workers(1))]
        print(f"{title}: {read:,} files read; upload {uploading:.1f} s, then the report in {checking:.1f} s")
        print("  peak memory: site {} MB, worker {} MB".format(*memory))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--files", type=int, default=2000)
    parser.add_argument("--zip-mb", type=int, default=1024)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        flags = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        page.set_default_timeout(600_000)
        if options.files:
            measure(page, folder / "loose", f"{options.files:,} loose files", loose_files(folder, options.files))
        if options.zip_mb:
            measure(page, folder / "zip", f"A ZIP of {options.zip_mb:,} MB", big_zip(folder, options.zip_mb))


if __name__ == "__main__":
    main()

"""Time and peak memory of the command line on awkward uploads. Needs about 3 GB of temporary space.

python -m benchmarks.intake [CASE...]
"""

import json
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.downloads import csv_of
from tests.support.essays import class_texts, essay

MB = 1024 * 1024


def _class_zip(folder, size):
    archive = zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    for number, (name, text) in enumerate(class_texts(size).items()):
        archive.writestr(f"{name}_{number}_assignsubmission_file/essay.txt", text)
    return archive


def bomb(folder):
    """Eight essays, and a member that unpacks to 1.5 GB."""
    with _class_zip(folder, 8) as archive, archive.open("Bomb_99_assignsubmission_file/essay.txt", "w") as member:
        for _ in range(1536):
            member.write(b"a" * MB)
    return [archive.filename]


def gigabyte(folder):
    """A 1 GB ZIP: 200 essays, each with a 5 MB attachment."""
    with _class_zip(folder, 200) as archive:
        for number in range(200):
            attachment = b"Rar!\x1a" + os.urandom(5 * MB)
            archive.writestr(
                f"Student {number + 1}_{number}_assignsubmission_file/a.rar", attachment, zipfile.ZIP_STORED
            )
    return [archive.filename]


def loose(folder):
    """2,000 loose files."""
    for name, text in class_texts(2000).items():
        (folder / f"{name}.txt").write_text(text)
    return [folder]


def table(folder):
    """An answer table of 2,000 rows and three questions."""
    rows = [[f"s{row}@example.edu", *(essay((row, question), 100) for question in range(3))] for row in range(2000)]
    (folder / "form.csv").write_bytes(csv_of([["Email", "One", "Two", "Three"], *rows]))
    return [folder / "form.csv"]


def measure(arguments):
    command = [sys.executable, "-m", "plagcheck", "compare", *arguments, "--no-paraphrase", "--format", "json"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        report = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    statuses = [submission["status"] for submission in report["submissions"]]
    return (
        f"{time.perf_counter() - start:6.1f} s {usage.ru_utime + usage.ru_stime:6.1f} s CPU "
        f"{usage.ru_maxrss // 1024:5} MB   {statuses.count('compared')} of {len(statuses)} compared"
    )


def main():
    for case in (bomb, gigabyte, loose, table):
        if case.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            with TemporaryDirectory() as folder:
                print(f"{case.__name__:9}{measure(case(Path(folder)))}   {case.__doc__}", flush=True)


if __name__ == "__main__":
    main()

"""One class's downloads in each layout, as the students change their work."""

import zipfile

from tests.support.checks import essay, run_jobs
from tests.support.downloads import receipt, zip_of
from tests.support.uploading import moodle, send, table, teams

PEOPLE = ["Wei Chen", "Mira Okafor", "José Núñez", "Anna Berg", "Lena Late"]


def text(name, version=0, copied_from=None):
    """Each version has the student's essay and an ending of its own, by which the text can be told."""
    return f"{essay(copied_from or name, 150)}\n\n{essay((name, version), 12)}"


def squashed(name):
    return "".join(reversed(name.lower().split()))


def _blackboard(name, number, version, content):
    start = f"Essay 1_u{number}_attempt_2026-03-14-21-{version:02}-00"
    return {f"{start}.txt": receipt(name, f"u{number}"), f"{start}_essay.txt": content}


LAYOUTS = {
    "loose": lambda name, number, version, content: {f"{name}.txt": content},
    "folders": lambda name, number, version, content: {f"Essay 1/{name}/essay.txt": content},
    "Moodle": lambda name, number, version, content: {moodle(name, 70410 + number, f"essay {version}.txt"): content},
    "Canvas": lambda name, number, version, content: {
        f"{squashed(name)}_{48210 + number}_99{version:03}{number}_essay.txt": content
    },
    "Blackboard": _blackboard,
    "Teams": lambda name, number, version, content: {teams(name, version + 1): content},
}


def download(layout, work, day=None):
    """`work` has each student's version and text. Without a `day`, the ZIP does not say when it was made."""
    if layout == "table":
        rows = ([name, f"s{PEOPLE.index(name)}@example.edu", content] for name, (_, content) in work.items())
        files = {"answers.csv": table(["Name", "Email", "Why?"], *rows)}
    else:
        files = {}
        for name, (version, content) in work.items():
            files |= LAYOUTS[layout](name, PEOPLE.index(name), version, content)
    return dated_zip(files, day)


def dated_zip(files, day=None):
    when = (1980, 1, 1, 0, 0, 0) if day is None else (2026, 3 + day // 28, 1 + day % 28, 12, 0, 0)
    return {"class.zip": zip_of([(zipfile.ZipInfo(path, when), content) for path, content in files.items()])}


def first_versions(people=PEOPLE[:4]):
    return {name: (0, text(name)) for name in people}


def add(assignment, *uploads):
    """Upload and check each in turn, and return the report."""
    for files in uploads:
        send(assignment, files)
        run_jobs()
    return assignment.scans.current().get()

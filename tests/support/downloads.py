"""Made-up uploads in every layout that intake knows."""

import csv
import io
import warnings
import zipfile
from uuid import uuid4

import openpyxl

from plagcheck.intake.collect import collect
from plagcheck.intake.results import Entry

MIRA = (
    "The treaty failed because nobody wanted to pay for it; the winners were tired, and the losers were angry.\n\n"
    'My grandmother called it "a truce with a seal on it", and I think that she was right.'
)
JOSE = "It’s often said that the terms were too harsh, but a naïve reading misses how rarely they were enforced."


def zip_of(members, compression=zipfile.ZIP_DEFLATED):
    """`members` maps paths to content, or is a list of pairs, which may repeat a path."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive, warnings.catch_warnings(action="ignore"):
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return out.getvalue()


def csv_of(rows, encoding="utf-8", **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue().encode(encoding)


def xlsx_of(*sheets):
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = workbook.create_sheet() if number else workbook.active
        for row in rows:
            sheet.append(row)
    workbook.save(out)
    return out.getvalue()


def upload(folder, files, **options):
    """Run intake on files: a mapping of paths to content, or a list of paths or of pairs."""
    entries = []
    for file in files.items() if isinstance(files, dict) else files:
        name, content = (file, f"The text of {file!a}") if isinstance(file, str) else file
        entries.append(Entry(name, folder / uuid4().hex))
        entries[-1].path.write_bytes(content.encode() if isinstance(content, str) else content)
    (folder / "workspace").mkdir(exist_ok=True)
    return collect(entries, folder / "workspace", **options)


def handed_in(intake):
    """The name and the files of each submission that counts."""
    return [(s.name, [file.name for file in s.files]) for s in intake.submissions if not s.superseded]


def receipt(name, user, answer="There is no student submission text data for this assignment."):
    return (
        f"Name: {name} ({user})\nAssignment: Essay 1\nCurrent Grade: Needs Grading\n\nSubmission Field:\n{answer}\n\n"
        "Comments:\nThere are no student comments for this assignment.\n\nFiles:\n\tOriginal filename: essay.txt\n"
    )


def metadata(submitters):
    """Gradescope's, from submission -> (name, email) pairs."""
    return "---\n" + "".join(
        f"{key}:\n  :submitters:\n"
        + "".join(f"  - :name: {name}\n    :sid: ''\n    :email: {email}\n" for name, email in people)
        + "  :created_at: !ruby/object:ActiveSupport::TimeWithZone\n    utc: &1 2026-03-14 21:05:33 Z\n    time: *1\n"
        for key, people in submitters.items()
    )


def _two(mira, jose, **others):
    return {mira: MIRA, jose: JOSE, **others}


FORM = [
    ["Timestamp", "Email Address", "First name", "Last name", "Class", "Why did the treaty fail?"],
    ["3/14/2026 21:00:33", "mira@example.edu", "Mira", "Okafor", "Period 2", MIRA],
    ["3/14/2026 21:01:33", "jose@example.edu", "José", "Núñez", "Period 2", JOSE],
]

# Mira Okafor and José Núñez each hand in one text.
DOWNLOADS = {
    "Moodle": _two("Mira Okafor_71_assignsubmission_file/essay.txt", "José Núñez_72_assignsubmission_file_essay.txt"),
    "Canvas": _two("okaformira_481_9917402_essay.txt", "núñezjosé_LATE_482_9917403_essay.txt"),
    "Blackboard": _two(
        "Essay 1_mo_attempt_2026-03-14-21-05-33_essay.txt",
        "Essay 1_jn_attempt_2026-03-14-21-05-33_essay.txt",
        **{
            "Essay 1_mo_attempt_2026-03-14-21-05-33.txt": receipt("Mira Okafor", "mo"),
            "Essay 1_jn_attempt_2026-03-14-21-05-33.txt": receipt("José Núñez", "jn"),
        },
    ),
    "Brightspace": _two(
        "51-884 - Mira Okafor - Mar 14, 2026 905 PM - essay.txt",
        "52-884 - José Núñez - Mar 14, 2026 905 PM/essay.txt",
        **{"index.html": "<p>Everybody</p>"},
    ),
    "Teams": _two(
        "Student Work/Submitted files/Mira Okafor/Essay 1/Version 2/essay.txt",
        "Student Work/Submitted files/José Núñez/Essay 1/essay.txt",
    ),
    "Gradescope": _two(
        "export/submission_201/essay.txt",
        "export/202.pdf",
        **{
            "export/submission_metadata.yml": metadata(
                {"submission_201": [("Mira Okafor", "m@example.edu")], "202.pdf": [("José Núñez", "j@example.edu")]}
            )
        },
    ),
    "a folder for each student": _two("Essay 1/Mira Okafor/essay.txt", "Essay 1/José Núñez/essay.txt"),
    "a file for each student": _two("Essay 1/Mira Okafor.txt", "Essay 1/José Núñez.txt"),
    "an answer table": {"form.csv": csv_of(FORM)},
}

"""A course in which one student has left traces wherever a student can."""

from django.core.files.base import ContentFile

from tests.support.essays import class_texts, essay, zipped
from tests.support.review import case_of, decide
from webapp.accounts.models import User
from webapp.courses import uploads
from webapp.courses.assignments import create_assignment
from webapp.courses.models import Assignment, Student
from webapp.privacy import erasure
from webapp.scans.rulings import Decision

NAME = "Zephyrine Quillfeather"
EMAIL = "zq4711@students.example"
PHRASE = "My xylograph of marmalade was never finished."
TRACES = [b"zephyrine", b"quillfeather", b"zq4711", b"xylograph"]


def traces_in(content):
    return [trace for trace in TRACES if trace in content.lower()]


def answers(names, seed):
    rows = [f'{name},{EMAIL if name == NAME else ""},"{essay((seed, name), 60)}"' for name in names]
    return "\n".join(["Name,Email,Why did the empire fall?", *rows]).replace(f'{EMAIL},"', f'{EMAIL},"{PHRASE} ')


def upload(assignment, name, content):
    uploads.add_files(assignment, assignment.created_by, [(name, ContentFile(content))])


def hand_in():
    """An essay in a ZIP, a row in two downloads of a table, and a later class that has the essay as a source."""
    admin = User.objects.create_user("admin@example.edu", role="admin")
    essays, quiz = (create_assignment(admin, "History", name) for name in ("Essay", "Quiz"))
    later = create_assignment(admin, "Next year", "Essay again")
    Assignment.objects.update(paraphrase=False)
    texts = class_texts()
    own = texts.pop("Student 3")
    upload(essays, "class.zip", zipped(texts | {NAME: f"By {NAME}. {PHRASE}\n\n{own}"}))
    upload(quiz, "answers.csv", answers([NAME, "Ann Lee", "Bo Chen"], 1).encode())
    upload(quiz, "answers (1).csv", answers([NAME, "Ann Lee", "Bo Chen", "Cy Dunn"], 1).encode())
    later.earlier.add(essays)
    return [essays.pk, quiz.pk, later.pk], own


def hand_in_later(own):
    upload(Assignment.objects.get(name="Essay again"), "class.zip", zipped({"Di Park": own, "Ed Roe": essay(70)}))


def write_notes():
    essays = Assignment.objects.get(name="Essay")
    decide(essays.created_by, case_of(essays, NAME, "Student 4"), Decision.REFERRED, f"{NAME} wrote “{PHRASE}”")
    note = f"Both had it from Zephyrine ({EMAIL.upper()}), as {NAME.lower()} admits."
    decide(essays.created_by, case_of(essays, "Student 4", "Student 5"), Decision.POOR_PRACTICE, note)


def erase():
    erasure.erase_student(User.objects.get(role="admin"), Student.objects.get(name=NAME))

"""Making courses and assignments, and sharing them with colleagues."""

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.translation import gettext

from webapp.accounts.models import User, normal_email
from webapp.audit import log as audit
from webapp.courses import materials, sample, uploads
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Course, Kind


@transaction.atomic
def create_assignment(user: User, course: Course | str, name: str) -> Assignment:
    """A course given by name is the user's own course of that name, or else a new one."""
    if isinstance(course, str):
        course = course_named(user, course)
    return course.assignments.create(name=name, created_by=user)


@transaction.atomic
def assignment_to_fill(user: User, course: str, name: str) -> Assignment:
    """The course's assignment of that name, or else a new one."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # a double click sends the form twice at once
    own = course_named(user, course)
    same = (each for each in own.assignments.order_by("-pk") if each.name.casefold().split() == name.casefold().split())
    return next(same, None) or create_assignment(user, own, name)


def course_named(user: User, name: str) -> Course:
    for course in Course.objects.filter(teachers=user).order_by("-pk"):
        if course.name.casefold() == name.casefold():
            return course
    course = Course.objects.create(name=name)
    course.teachers.add(user)
    return course


@transaction.atomic
def change_course(course: Course, user: User, **values: str | bool) -> None:
    """Set `name` or `names_in_emails`."""
    for field, value in values.items():
        setattr(course, field, value)
    course.save(update_fields=list(values))
    audit.record(user, audit.Action.SETTINGS, course, names_in_emails=course.names_in_emails)


@transaction.atomic
def rename_assignment(assignment: Assignment, user: User, name: str) -> None:
    assignment.name = name
    assignment.save(update_fields=["name"])
    audit.record(user, audit.Action.EDIT, assignment, changed="name")


def create_sample(user: User) -> Assignment:
    essays = {f"{name}.txt": text for name, text in sample.essays().items()}
    return _with_work(user, sample.COURSE, sample.ASSIGNMENT, ("The handout", sample.handout()), essays)


def create_programming_sample(user: User) -> Assignment:
    programs = {f"{name}.py": text for name, text in sample.programs().items()}
    return _with_work(user, sample.PROGRAMMING_COURSE, sample.LAB, ("The starter code", sample.starter()), programs)


@transaction.atomic
def _with_work(user: User, course: str, name: str, template: tuple[str, str], files: dict[str, str]) -> Assignment:
    """A sample class goes the way of any other upload. `template` is a name and a text."""
    assignment = create_assignment(user, course, name)
    materials.add_text(assignment, user, Kind.TEMPLATE, *template)
    uploads.add_files(assignment, user, [(path, ContentFile(text.encode())) for path, text in files.items()])
    return assignment


@transaction.atomic
def add_colleague(course: Course, user: User, email: str) -> User:
    colleague = User.objects.filter(email=normal_email(email), is_active=True).first()
    if colleague is None:
        raise Refused(gettext("Nobody has an account with that address. An admin can invite them."))
    course.teachers.add(colleague)
    audit.record(user, audit.Action.ACCESS, course, colleague, changed="colleague added")
    return colleague


@transaction.atomic
def remove_colleague(course: Course, user: User, colleague: User) -> None:
    Course.objects.select_for_update().get(pk=course.pk)  # two teachers could otherwise remove each other at once
    if not course.teachers.filter(is_active=True).exclude(pk=colleague.pk).exists():
        raise Refused(gettext("A course needs at least one teacher. Add a colleague first."))
    course.teachers.remove(colleague)
    audit.record(user, audit.Action.ACCESS, course, colleague, changed="colleague removed")

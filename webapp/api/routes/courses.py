from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import Field

from webapp.accounts.models import Role, User
from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.shapes import Input, Name, Named, Page, Paging, PathId, Person, Text
from webapp.courses import access, assignments, models
from webapp.privacy import deletion

router = Router(tags=["Courses"])


class Me(Person):
    role: Role


class Course(Named):
    names_in_emails: bool
    teachers: list[Person]
    created_at: datetime


class NewCourse(Input):
    name: Name


class CourseChanges(Input):
    name: Name | None = None
    names_in_emails: bool | None = Field(None, description="Report emails name students and attach the PDF.")


class Colleague(Input):
    email: Text


@router.get("/me", summary="Identify yourself", response={200: Me, **REFUSED})
def who_am_i(request: HttpRequest) -> User:
    """The person whose token this is."""
    return signed_in(request)


@router.get("/courses", response={200: Page[Course], **REFUSED})
def list_courses(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """Those that you teach, oldest first. An admin gets them all."""
    return paging.page(access.courses(request.user).prefetch_related("teachers").order_by("pk"))


@router.post("/courses", response={201: Course, **REFUSED})
def create_course(request: HttpRequest, body: NewCourse) -> Status[models.Course]:
    """If you already teach a course of that name, you get that one."""
    return Status(201, assignments.course_named(signed_in(request), body.name))


@router.get("/courses/{id}", response={200: Course, **REFUSED})
def get_course(request: HttpRequest, id: PathId) -> models.Course:
    return access.get_course(request.user, id)


@router.patch("/courses/{id}", response={200: Course, **REFUSED})
def change_course(request: HttpRequest, id: PathId, body: CourseChanges) -> models.Course:
    """Only the fields that are sent change."""
    course = access.get_course(request.user, id)
    if changes := body.given():
        assignments.change_course(course, signed_in(request), **changes)
    return course


@router.delete("/courses/{id}", response={204: None, **REFUSED})
def delete_course(request: HttpRequest, id: PathId) -> Status[None]:
    """For good, with all its work. While a referral awaits its outcome, only an admin can."""
    deletion.delete_course(signed_in(request), access.get_course(request.user, id))
    return Status(204, None)


@router.post("/courses/{id}/teachers", response={200: Course, **REFUSED})
def add_teacher(request: HttpRequest, id: PathId, body: Colleague) -> models.Course:
    """Share the course with a colleague who has an account."""
    course = access.get_course(request.user, id)
    assignments.add_colleague(course, signed_in(request), body.email)
    return course


@router.delete("/courses/{id}/teachers/{teacher}", response={204: None, **REFUSED})
def remove_teacher(request: HttpRequest, id: PathId, teacher: PathId) -> Status[None]:
    course = access.get_course(request.user, id)
    assignments.remove_colleague(course, signed_in(request), get_object_or_404(course.teachers, pk=teacher))
    return Status(204, None)

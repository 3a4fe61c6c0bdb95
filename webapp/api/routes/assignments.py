from datetime import datetime
from typing import Any

from django.conf import settings as site
from django.db import transaction
from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import Field

from webapp.accounts.models import User
from webapp.accounts.roles import signed_in
from webapp.api.check_settings import Settings
from webapp.api.errors import REFUSED
from webapp.api.shapes import Id, Input, Name, Named, Page, Paging, PathId
from webapp.courses import access, assignments, materials, models
from webapp.privacy import deletion
from webapp.scans import adjustments

router = Router(tags=["Assignments"])

EARLIER = "Assignments whose work serves as sources, such as last year's."


class Assignment(Named):
    course: Named
    settings: Settings
    earlier: list[int] = Field(description=EARLIER)
    url: str = Field(description="The report's page.")
    created_at: datetime

    @staticmethod
    def resolve_settings(assignment: models.Assignment) -> dict[str, Any]:
        return assignment.all_settings

    @staticmethod
    def resolve_earlier(assignment: models.Assignment) -> list[int]:
        return sorted(earlier.pk for earlier in assignment.earlier.all())

    @staticmethod
    def resolve_url(assignment: models.Assignment) -> str:
        return site.SITE_URL + assignment.get_absolute_url()


class Options(Input):
    settings: Settings | None = None
    earlier: list[Id] | None = Field(None, max_length=1000, description=EARLIER, examples=[[]])


class NewAssignment(Options):
    course: Name | Id = Field(description="A course's id, or as a string the name of your own course or a new one.")
    name: Name


class AssignmentChanges(Options):
    name: Name | None = None


class AssignmentFilters(Paging):
    course: Id | None = None


@router.get("/assignments", response={200: Page[Assignment], **REFUSED})
def list_assignments(request: HttpRequest, filters: Query[AssignmentFilters]) -> dict[str, Any]:
    """Oldest first."""
    found = access.assignments(request.user).prefetch_related("earlier").order_by("pk")
    return filters.page(found.filter(course=filters.course) if filters.course else found)


@router.post("/assignments", response={201: Assignment, **REFUSED})
def create_assignment(request: HttpRequest, body: NewAssignment) -> Status[models.Assignment]:
    user = signed_in(request)
    course = body.course if isinstance(body.course, str) else access.get_course(user, body.course)
    with transaction.atomic():
        assignment = assignments.create_assignment(user, course, body.name)
        _apply(assignment, user, body)
    return Status(201, assignment)


@router.get("/assignments/{id}", response={200: Assignment, **REFUSED})
def get_assignment(request: HttpRequest, id: PathId) -> models.Assignment:
    return access.get_assignment(request.user, id)


@router.patch("/assignments/{id}", response={200: Assignment, **REFUSED})
def change_assignment(request: HttpRequest, id: PathId, body: AssignmentChanges) -> models.Assignment:
    """Only the fields that are sent change. New settings or sources start a check."""
    user = signed_in(request)
    assignment = access.get_assignment(user, id)
    with transaction.atomic():
        if body.name:
            assignments.rename_assignment(assignment, user, body.name)
        _apply(assignment, user, body)
    return assignment


@router.delete("/assignments/{id}", response={204: None, **REFUSED})
def delete_assignment(request: HttpRequest, id: PathId) -> Status[None]:
    """For good, with all its work. While a referral awaits its outcome, only an admin can."""
    deletion.delete_assignment(signed_in(request), access.get_assignment(request.user, id))
    return Status(204, None)


def _apply(assignment: models.Assignment, user: User, options: Options) -> None:
    if options.settings:
        adjustments.change_settings(assignment, user, **options.settings.given())
    if options.earlier is not None:
        # Not looked up, so that an id that does not exist is refused just as one that is somebody else's.
        materials.set_earlier(assignment, user, [models.Assignment(pk=pk) for pk in options.earlier])

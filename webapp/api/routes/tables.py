"""Answer tables, and what each of their columns is taken for."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Router, Schema
from pydantic import Field

from webapp.accounts.roles import signed_in
from webapp.api.errors import REFUSED
from webapp.api.shapes import Input, Named, Page, Paging, PathId
from webapp.audit import log as audit
from webapp.courses import access, models, tables
from webapp.courses.errors import Refused
from webapp.courses.forms import ColumnsForm

router = Router(tags=["Answer tables"])

Role = Literal["names", "email", "answers"] | None


class Column(Schema):
    header: str
    example: str = Field(description="The start of one cell.")
    role: Role = Field(description="Null for a column that is left out.")


class Table(Named):
    assignment_id: int
    kind: models.Kind
    columns: list[Column]

    @staticmethod
    def resolve_columns(table: models.Table) -> list[dict[str, Any]]:
        fields = zip(table.headers, ColumnsForm(table).fields.values(), strict=True)
        return [{"header": header, "example": each.help_text, "role": each.initial or None} for header, each in fields]


class Roles(Input):
    roles: list[Role] = Field(description="One for each column, in order.")


@router.get("/assignments/{id}/tables", response={200: Page[Table], **REFUSED})
def list_tables(request: HttpRequest, id: PathId, paging: Query[Paging]) -> dict[str, Any]:
    assignment = access.get_assignment(request.user, id)
    audit.record(signed_in(request), audit.Action.VIEW, assignment, page="columns")
    return paging.page(assignment.tables.order_by("pk"))


@router.post("/tables/{id}/columns", response={200: Table, **REFUSED})
def correct_columns(request: HttpRequest, id: PathId, body: Roles) -> models.Table:
    """Read the table again, and start a check. Rows keep their submissions, and so their decisions."""
    user = signed_in(request)
    table = access.get_table(user, id)
    if len(body.roles) != len(table.headers):
        raise Refused(f"Send one role for each column. This table has {len(table.headers):,}.")
    form = ColumnsForm(table, dict(zip(ColumnsForm(table).fields, body.roles, strict=True)))
    if not form.is_valid():
        raise Refused(str(form.non_field_errors()[0]))
    tables.correct(user, table, form.chosen())
    audit.record(user, audit.Action.VIEW, table.assignment, page="columns")
    return table

"""What the routes share: checked input, and pages of a list."""

from typing import Annotated, Any, Generic, TypeVar

from django.db.models import QuerySet
from ninja import Path, Schema
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from webapp.courses.models import NAME_LENGTH

LARGEST_ID = 2**53 - 1  # JavaScript's largest exact integer; a database overflows not far beyond
NO_NUL = r"^[^\x00]*$"  # PostgreSQL cannot store one. Pydantic refuses half a surrogate pair by itself.

Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]
Ids = Annotated[list[Id], Field(min_length=1, max_length=10_000)]
PathId = Annotated[int, Path(ge=1, le=LARGEST_ID)]
Text = Annotated[str, StringConstraints(pattern=NO_NUL)]
Name = Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1, max_length=NAME_LENGTH)]

Item = TypeVar("Item")


class Input(BaseModel):
    """A misspelt field is refused, since ignoring it would leave the caller believing that it took effect."""

    model_config = ConfigDict(extra="forbid")

    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True, exclude_none=True)


class Named(Schema):
    id: int
    name: str


class Person(Named):
    email: str


class Page(Schema, Generic[Item]):
    count: int = Field(description="Of the whole list.")
    items: list[Item]


class Paging(Schema):
    limit: int = Field(100, ge=1, le=500)
    offset: int = Field(0, ge=0, le=LARGEST_ID)

    def page(self, rows: QuerySet[Any, Any] | list[Any]) -> dict[str, Any]:
        count = len(rows) if isinstance(rows, list) else rows.count()
        return {"count": count, "items": list(rows[self.offset : self.offset + self.limit])}

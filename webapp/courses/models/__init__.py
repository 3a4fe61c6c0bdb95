"""A course has assignments; an assignment has submissions; a submission has documents."""

from webapp.courses.models.assignments import Assignment, Kind, Upload
from webapp.courses.models.files import Document, PendingDeletion, Table
from webapp.courses.models.people import NAME_LENGTH, Course, Membership, Person, Student
from webapp.courses.models.submissions import Loan, Submission

__all__ = [
    "NAME_LENGTH",
    "Assignment",
    "Course",
    "Document",
    "Kind",
    "Loan",
    "Membership",
    "PendingDeletion",
    "Person",
    "Student",
    "Submission",
    "Table",
    "Upload",
]

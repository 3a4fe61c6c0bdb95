"""Uploaded files that became nobody's submission, such as a damaged table of a whole section's answers."""

from collections import defaultdict

from plagcheck.messages import code_of
from webapp.courses.models import Assignment, Document


def left_out(assignment: Assignment) -> dict[str, list[str]]:
    """Their paths by reason, without the tables that have been read since."""
    reasons = dict(
        pair for pairs in assignment.uploads.order_by("pk").values_list("left_out", flat=True) for pair in pairs
    )
    answers = Document.objects.filter(table__assignment=assignment)
    read_since = set(answers.order_by().values_list("table__name", flat=True).distinct()) if reasons else set()
    paths = defaultdict(list)
    for path, reason in reasons.items():
        if path not in read_since or code_of(reason) == "intake.other_sheets":
            paths[reason].append(path)
    return dict(paths)

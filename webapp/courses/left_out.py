"""Uploaded files that became nobody's submission, such as a damaged table of a whole section's answers."""

from collections import defaultdict

from plagcheck.intake.names import is_only_a_label
from plagcheck.messages import code_of
from webapp.courses.models import Assignment, Document, Kind


def left_out(assignment: Assignment) -> dict[str, list[str]]:
    """Their paths by reason, without the files, tables and ZIPs that have been read since."""
    reasons = dict(
        pair for pairs in assignment.uploads.order_by("pk").values_list("left_out", flat=True) for pair in pairs
    )
    if not reasons:
        return {}
    documents = Document.objects.filter(submission__assignment=assignment).exclude(
        submission__kind=Kind.TEMPLATE, submission__removed=True
    )
    read_since, names = set(), set()
    for path, table, sha256, owner in documents.values_list("path", "table__name", "sha256", "owner_key"):
        if sha256:
            read_since |= {path, table, path.partition("/")[0]}
        if is_only_a_label(owner):
            names.add(path.rpartition("/")[2])
    paths = defaultdict(list)
    for path, reason in reasons.items():
        # A handout comes again with every download, whatever that is called.
        is_read = path.rpartition("/")[2] in names if code_of(reason) == "intake.handout" else path in read_since
        if not is_read or code_of(reason) == "intake.other_sheets":
            paths[reason].append(path)
    return dict(paths)

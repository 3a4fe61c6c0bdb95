"""An assignment's lab partners or teams."""

from collections import defaultdict

from django.db import transaction

from plagcheck.checks.teams import read_teams
from plagcheck.messages import Message
from webapp.accounts.models import User
from webapp.audit.log import Action
from webapp.courses.changes import changed
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Submission

LONGEST_LIST = 500_000  # characters


def teams_of(assignment: Assignment) -> list[list[Submission]]:
    teams = defaultdict(list)
    for submission in assignment.submissions.work().exclude(team=0).order_by("team", "name"):
        teams[submission.team].append(submission)
    return [members for members in teams.values() if len(members) > 1]


@transaction.atomic
def declare(assignment: Assignment, user: User, pasted: str, *, share_all: bool) -> list[str]:
    """Add the teams in a pasted list, whose members leave any that they were in. Returns the names not found."""
    work = {str(each.pk): each for each in assignment.submissions.work().prefetch_related("students")}
    known_as = {
        key: [each.name, *(name for s in each.students.all() for name in (s.name, s.email, s.lms_id))]
        for key, each in work.items()
    }
    teams = read_teams(pasted, known_as)
    if not teams.members:
        raise Refused(Message("answers.no_partners"))
    last = max(assignment.submissions.values_list("team", flat=True))
    for number, members in enumerate(teams.members, last + 1):
        for key in members:
            work[key].team, work[key].team_shares_all = number, share_all
    Submission.objects.bulk_update(work.values(), ["team", "team_shares_all"], batch_size=200)
    changed(assignment, user, Action.SETTINGS, changed="partners")
    return teams.unknown


@transaction.atomic
def dissolve(assignment: Assignment, user: User, team: int | None) -> None:
    """One team, or with None every team."""
    members = assignment.submissions.exclude(team=0)
    if (members if team is None else members.filter(team=team)).update(team=0, team_shares_all=False):
        changed(assignment, user, Action.SETTINGS, changed="partners")

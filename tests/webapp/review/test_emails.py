"""What this app's emails say, as they arrive at a real SMTP server."""

from datetime import timedelta

from django.utils import timezone

from tests.support.mail import text
from webapp.accounts import people
from webapp.accounts.models import User
from webapp.review import emails


def test_a_referral_goes_to_those_who_review_when_it_is_sent(delivered, assignment, teacher, reviewer, admin):
    User.objects.create_user("quiet@example.edu", role="reviewer", email_referrals=False)
    former = User.objects.create_user("former@example.edu", role="reviewer")
    emails.referral(assignment, by=teacher, pairs=3)
    people.change_role(admin, former, "teacher")
    sent = delivered()
    assert sorted(message["To"] for message in sent) == [admin.email, reviewer.email]
    assert "Tess Teacher has referred 3 pairs" in text(sent[0])


def test_admins_get_one_digest_of_last_week(delivered, scan, admin, reviewer):
    delivered()
    emails.weekly_digest()
    assert delivered() == [], "a new admin has no last week"

    last_week = timezone.now() - timedelta(weeks=1)
    User.objects.update(created_at=last_week)
    scan.assignment.scans.update(finished_at=last_week)
    emails.weekly_digest()
    emails.weekly_digest()
    [message] = delivered()
    assert (message["To"], message["Subject"]) == (admin.email, "PlagCheck last week: 1 check, 0 referrals")
    assert "4 flagged pairs with no decision" in text(message)

"""What this app's emails say, as they arrive at a real SMTP server."""

from datetime import date

from webapp.accounts.models import User
from webapp.privacy import emails


def test_a_retention_warning_is_sent_once_whatever_the_preferences(delivered, assignment):
    User.objects.update(email_reports=False)
    for _ in range(2):
        emails.retention_warning(assignment, date(2031, 3, 9))
    assert [message["Subject"] for message in delivered()] == ["Essay 1 will be deleted on 9 March 2031"]

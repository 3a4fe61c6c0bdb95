"""A Letter as a message for the mail server, in plain text and HTML."""

import logging
from dataclasses import replace
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils.translation import gettext

from webapp.links import absolute
from webapp.mail.letter import Letter
from webapp.mail.models import Email

logger = logging.getLogger(__name__)

LARGEST_ATTACHMENT = 7_000_000  # bytes; encoded, that stays under the 10 MB at which many servers refuse a message
LONGEST_SUBJECT = 200


def as_message(letter: Letter, email: Email) -> EmailMultiAlternatives:
    message = EmailMultiAlternatives(
        # Names may hold line breaks, and a header may not.
        subject=" ".join(letter.subject.split())[:LONGEST_SUBJECT],
        to=[email.address],
        headers={
            "Message-ID": f"<{email.message_id}@{urlsplit(settings.SITE_URL).hostname}>",
            "Auto-Submitted": "auto-generated",
        },
    )
    if problem := _attach_pdf(message, letter):
        letter = replace(letter, warnings=[*letter.warnings, problem])
    context = {"letter": letter, "preferences": absolute("accounts:profile")}
    message.body = render_to_string("mail/letter.txt", context)
    message.attach_alternative(render_to_string("mail/letter.html", context), "text/html")
    return message


def _attach_pdf(message: EmailMultiAlternatives, letter: Letter) -> str:
    """Attach the letter's PDF, if it has one, or say why not."""
    if letter.attachment is None:
        return ""
    try:
        name, content, content_type = letter.attachment.make()
    except Exception as error:  # the news matters more than its attachment
        logger.warning("No PDF from %s for an email: %s", letter.attachment.url, type(error).__name__)
        return gettext("The PDF could not be attached. Download it from the report.")
    if len(content) > LARGEST_ATTACHMENT:
        return gettext("The PDF is too large to attach. Download it from the report.")
    message.attach(name, content, content_type)
    return ""

from django import template

from webapp.mail import kinds
from webapp.mail.models import Email

register = template.Library()


@register.filter
def kind_label(email: Email) -> str:
    return str(kinds.by_name()[email.kind].label)

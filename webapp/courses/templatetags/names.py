"""Names of students and files, as the visitor has chosen to see them."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from webapp.courses.hiding import shown_file_name, shown_name
from webapp.courses.models import Document, Submission

register = template.Library()


@register.simple_tag(takes_context=True)
def who(context: template.Context, submission: Submission) -> SafeString:
    return format_html("<bdi>{}</bdi>", shown_name(context["request"], submission))


@register.simple_tag(takes_context=True)
def file_name(context: template.Context, document: Document) -> SafeString:
    return format_html("<bdi>{}</bdi>", shown_file_name(context["request"], document))

"""Template tags and filters that every page shares. They are built-ins, so no template loads them."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.forms.renderers import TemplatesSetting
from django.template.loader_tags import BLOCK_CONTEXT_KEY
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from plagcheck.messages import percent

register = template.Library()
register.filter(percent)

MOST_AXIS_LABELS = 6  # more than this collide on a phone


class FormRenderer(TemplatesSetting):
    field_template_name = "ui/field.html"


@register.simple_tag(takes_context=True)
def page_title(context: template.Context) -> str:
    """The `title` block once more: Django allows a block's name only once in a template."""
    blocks: Any = context.render_context[BLOCK_CONTEXT_KEY]
    return str(blocks.get_block("title").render(context))


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.simple_tag
def meter(share: float) -> SafeString:
    return format_html(
        '<span class="meter"><svg aria-hidden="true"><rect width="{}%" height="100%"/></svg><span>{}</span></span>',
        round(share * 100),
        percent(share),
    )


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, url_name: str, label: str) -> SafeString:
    href = reverse(url_name)
    path = context["request"].path
    return _link(href, label, current=path == href or (href != "/" and path.startswith(href)))


@register.simple_tag(takes_context=True)
def tab(context: template.Context, href: str, label: str) -> SafeString:
    return _link(href, label, current=context["request"].path == href)


def _link(href: str, label: str, *, current: bool) -> SafeString:
    return format_html('<a href="{}" aria-current="{}">{}</a>', href, "page" if current else "false", label)


@register.simple_tag
def page_numbers(page: Any) -> list[int | str]:
    return list(page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1))


@register.simple_tag(takes_context=True)
def page_href(context: template.Context, page: int) -> str:
    query = context["request"].GET.copy()
    query[context.get("parameter", "page")] = page
    return f"?{query.urlencode()}"


@register.inclusion_tag("ui/bar_chart.html")
def bar_chart(
    rows: Iterable[tuple[Any, float]], caption: str, label_name: str, value_name: str, horizontal: bool = False
) -> dict[str, Any]:
    """Bars are placed in percentages, so the chart fills any width while its text keeps its size."""
    rows = list(rows)
    top = max((value for _, value in rows), default=0) or 1
    slot = 100 / max(len(rows), 1)
    every = -(-len(rows) // MOST_AXIS_LABELS)
    bars = [
        {
            "label": label,
            "value": value,
            "labelled": (len(rows) - 1 - index) % every == 0,
            "length": f"{100 * value / top:.2f}",
            "top": f"{100 - 100 * value / top:.2f}",
            "left": f"{slot * (index + 0.2):.2f}",
            "middle": f"{slot * (index + 0.5):.2f}",
        }
        for index, (label, value) in enumerate(rows)
    ]
    names = {"caption": caption, "label_name": label_name, "value_name": value_name}
    return names | {"bars": bars, "width": f"{slot * 0.6:.2f}", "horizontal": horizontal}

from django import forms

from webapp.privacy import retention
from webapp.review.forms import FilterForm, search_field


class StudentFilter(FilterForm):
    q = search_field("Name, email or LMS id")


class RetentionForm(forms.Form):
    days = forms.IntegerField(
        label="Days to keep an assignment",
        help_text="Counted from its last upload or decision. Leave it empty to keep everything.",
        required=False,
        min_value=retention.SHORTEST_DAYS,
        max_value=100 * 365,
    )

from django import forms
from django.utils.translation import gettext_lazy

from webapp.privacy import retention


class RetentionForm(forms.Form):
    days = forms.IntegerField(
        label=gettext_lazy("Days to keep an assignment"),
        help_text=gettext_lazy("Counted from its last upload or decision. Leave it empty to keep everything."),
        required=False,
        min_value=retention.SHORTEST_DAYS,
        max_value=100 * 365,
    )

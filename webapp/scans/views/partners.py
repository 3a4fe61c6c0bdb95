"""The page on which a teacher says who may work together."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from plagcheck.messages import Message
from webapp.accounts.roles import signed_in
from webapp.courses import access
from webapp.courses.errors import Refused
from webapp.courses.hiding import aliases, names_hidden
from webapp.scans import teams

MOST_UNKNOWN = 20  # names in one message
TEAMS_A_PAGE = 50


class PartnersForm(forms.Form):
    pasted = forms.CharField(
        label=_("Paste the teams from a spreadsheet"),
        help_text=_("A row for each team, or a row for each student with the name of their team. Use names or emails."),
        max_length=teams.LONGEST_LIST,
        widget=forms.Textarea({"rows": 8, "dir": "auto"}),
    )
    share = forms.ChoiceField(
        label=_("They may share"),
        choices=[("data", _("Their data and pictures")), ("everything", _("Everything"))],
    )


def partners(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    if (team := request.POST.get("dissolve")) is not None:
        teams.dissolve(assignment, signed_in(request), int(team[:9]) if team.isdecimal() else None)
        return redirect("scans:partners", pk)
    # While names are hidden, the team that a pasted name joined would give its alias away.
    form = PartnersForm(request.POST if request.method == "POST" and not names_hidden(request) else None)
    if form.is_valid():
        given = form.cleaned_data
        try:
            unknown = teams.declare(assignment, signed_in(request), given["pasted"], share_all=given["share"] != "data")
        except Refused as refusal:
            form.add_error("pasted", str(refusal))
        else:
            if unknown:
                names = ", ".join(name[:80] for name in unknown[:MOST_UNKNOWN]) + "…" * (len(unknown) > MOST_UNKNOWN)
                messages.warning(request, Message("answers.unknown_partners", names=names))
            return redirect("scans:partners", pk)
    # Sorted as they are shown, since the order of the real names would tell the aliases apart.
    found = teams.teams_of(assignment)
    hidden = aliases({each.pk: each.kind for team in found for each in team}) if names_hidden(request) else {}
    rows = [(team[0], sorted(hidden.get(each.pk, each.name) for each in team)) for team in found]
    page = Paginator(sorted(rows, key=lambda row: row[1]), TEAMS_A_PAGE).get_page(request.GET.get("page"))
    context = {"assignment": assignment, "form": form, "page": page}
    return render(request, "scans/partners.html", context)

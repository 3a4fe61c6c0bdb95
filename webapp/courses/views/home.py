from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from webapp.accounts.roles import signed_in
from webapp.courses import access, materials, uploads
from webapp.courses.assignments import assignment_to_fill, create_programming_sample, create_sample
from webapp.courses.errors import Refused, cleaned
from webapp.courses.forms import CheckForm
from webapp.courses.hooks import home_notice, with_status
from webapp.courses.models import Course, Kind, Membership
from webapp.courses.views import replies
from webapp.courses.views.common import page_of, reporting

RECENT = 6


def home(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _start_check(request)
    user = signed_in(request)
    own = Course.objects.filter(teachers=user)
    courses = access.courses(user).annotate(
        own=Exists(Membership.objects.filter(course=OuterRef("pk"), user=user)), size=Count("assignments")
    )
    context = {
        "form": CheckForm(),
        "notice": home_notice(request),
        "course_names": own.order_by("name").values_list("name", flat=True).distinct(),
        "recent": with_status(access.assignments(user).filter(course__in=own).order_by("-pk"))[:RECENT],
        "page": page_of(request, courses.order_by("-own", "name", "pk"), 20),
    }
    return render(request, "courses/home.html", context)


def _start_check(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), CheckForm(request.POST, request.FILES)
    try:
        data = cleaned(form)
        if not any(file.kind == Kind.WORK for file in data["files"]):
            raise Refused(gettext("Add the students' work too."))
        with transaction.atomic():
            assignment = assignment_to_fill(user, data["course"], data["name"])
            if assignment.scans.exists():
                messages.info(
                    request, gettext("This course had an assignment of that name, so the work was added to it.")
                )
            if data["task"]:
                materials.add_text(assignment, user, Kind.TEMPLATE, "The task", data["task"])
            upload = uploads.begin(assignment, user, data["files"], data["grouping"])
        return replies.carry_on(request, form, upload)
    except Refused as refusal:
        return replies.refuse(request, refusal, "/")


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    create = create_programming_sample if request.POST.get("of") == "programs" else create_sample
    with reporting(
        request, gettext("These students are invented and their work model-written. Delete the course any time.")
    ):
        return redirect(create(signed_in(request)))
    return redirect("courses:home")

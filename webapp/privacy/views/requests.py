"""The admins' pages for students' requests and retention."""

from tempfile import TemporaryFile

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from webapp.accounts.roles import admin_required, signed_in
from webapp.courses import access
from webapp.courses.errors import Refused
from webapp.courses.hiding import names_hidden
from webapp.courses.models import Student, Submission
from webapp.courses.searching import students_matching, submissions_matching
from webapp.privacy import erasure, retention, subject_access
from webapp.privacy.forms import RetentionForm
from webapp.privacy.models import Expiry
from webapp.review import cases, keeping
from webapp.review.forms import StudentSearch
from webapp.review.models import Record

ROWS = 50
CLOSED = "courses/names_hidden.html"


@admin_required
def privacy(request: HttpRequest) -> HttpResponse:
    days = retention.period()
    form = RetentionForm(request.POST if request.method == "POST" else None, initial={"days": days})
    if form.is_valid():
        retention.set_period(signed_in(request), form.cleaned_data["days"])
        messages.success(request, gettext("The retention period is saved."))
        return redirect("privacy:privacy")

    search = StudentSearch(request.GET)
    expiries = Expiry.objects.select_related("assignment__course").order_by("delete_on", "pk")
    context: dict[str, object] = {
        "form": form,
        "days": days,
        "warning_days": retention.WARNING_DAYS,
        "unwarned": retention.nearly_due(days).filter(expiry=None).count() if days else 0,
        "page": Paginator(expiries, ROWS // 2).get_page(request.GET.get("page")),
        "search": search,
    }
    if q := search.chosen["q"]:
        students = students_matching(Student.objects.select_related("course"), q)
        unlinked = submissions_matching(Submission.objects.filter(students=None), q).select_related(
            "assignment__course"
        )
        context |= {
            "q": q,
            "students": students.annotate(work=Count("submissions")).order_by("name", "-pk")[:ROWS],
            "unlinked": unlinked.order_by("name", "-pk")[:ROWS],
            "most": ROWS,
        }
    return render(request, CLOSED if q and names_hidden(request) else "privacy/privacy.html", context)


@admin_required
def student(request: HttpRequest, pk: int) -> HttpResponse:
    found = access.get_student(request.user, pk)
    submissions = found.submissions.all()
    stays = [work is not None for record, work in keeping.at_stake(submissions) if record.student != found]
    stays += [False] * Record.objects.filter(submission__in=submissions).exclude(student=found).count()  # group work
    context = {
        "student": found,
        "submissions": submissions.select_related("assignment").prefetch_related("students").order_by("pk"),
        "referrals": cases.open_referrals(submissions).count(),
        "others_records": stays.count(False),
        "kept_records": stays.count(True),
        "copies": erasure.possible_copies(found).items(),
        "others": erasure.same_person(found),
    }
    return render(request, CLOSED if names_hidden(request) else "privacy/student.html", context)


@admin_required
def export_student(request: HttpRequest, pk: int) -> FileResponse:
    found = access.get_student(request.user, pk)
    archive = TemporaryFile()  # noqa: SIM115 - the response closes it
    subject_access.export_student(signed_in(request), found, archive)
    archive.seek(0)
    return FileResponse(archive, as_attachment=True, filename=f"student-{pk}.zip")


@admin_required
@require_POST
def erase_student(request: HttpRequest, pk: int) -> HttpResponse:
    found = access.get_student(request.user, pk)
    also = [copy for copy in erasure.possible_copies(found) if str(copy.pk) in request.POST.getlist("also")]
    try:
        if not request.POST.get("sure"):
            raise Refused(gettext("Tick the box to confirm. Nothing was erased."))
        erasure.erase_student(signed_in(request), found, also)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("privacy:student", pk)
    messages.success(
        request,
        gettext("Student %(number)s is erased. The reports that used their work are being made again.")
        % {"number": pk},
    )
    return redirect("privacy:privacy")

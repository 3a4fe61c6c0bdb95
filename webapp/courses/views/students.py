from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext

from webapp.accounts.roles import signed_in
from webapp.courses import access
from webapp.courses.errors import cleaned
from webapp.courses.forms import NameForm
from webapp.courses.models import Kind
from webapp.courses.searching import students_matching
from webapp.courses.students import in_courses_of, link, linkable, rename, unlink, unlink_course
from webapp.courses.views.common import page_of, render_names, reporting, searched, ticked


def students(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.get_course(request.user, pk)
    if request.method == "POST":
        with reporting(request, gettext("They are one student now.")):
            link(signed_in(request), list(course.students.filter(pk__in=ticked(request, "student"))))
        return redirect(request.get_full_path())
    rows = course.students.annotate(size=Count("submissions", filter=Q(submissions__kind=Kind.WORK))).filter(size__gt=0)
    if query := searched(request):
        rows = rows.filter(pk__in=students_matching(course.students.all(), query))
    page = page_of(request, rows.order_by("name", "pk").prefetch_related("submissions__assignment"))
    return render_names(request, "courses/students.html", {"course": course, "page": page, "query": query})


def student(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    student = access.get_student(user, pk)
    others, elsewhere = linkable(user, student), in_courses_of(user, student).exclude(pk=pk)
    if request.method == "POST":
        if "unlink" in request.POST:
            submission = get_object_or_404(student.submissions, pk__in=ticked(request, "unlink")[:1])
            with reporting(request, gettext("That submission now has a student of its own.")):
                unlink(user, student, submission)
        elif "unlink_course" in request.POST:
            namesake = get_object_or_404(elsewhere, pk__in=ticked(request, "unlink_course")[:1])
            with reporting(request, gettext("They are two people now.")):
                unlink_course(user, student, namesake)
        elif "name" in request.POST:
            with reporting(request, gettext("Renamed.")):
                rename(user, student, cleaned(NameForm(request.POST))["name"])
        else:
            with reporting(request, gettext("They are one student now.")):
                student = link(user, [student, *others.filter(pk__in=ticked(request, "student"))])
        return redirect("courses:student", student.pk)
    context = {
        "course": student.course,
        "student": student,
        "submissions": student.submissions.select_related("assignment").order_by("assignment_id", "pk"),
        "others": others.select_related("course").order_by("name", "pk"),
        "elsewhere": elsewhere.order_by("course"),
        "form": NameForm(initial={"name": student.name}),
    }
    return render_names(request, "courses/student.html", context)

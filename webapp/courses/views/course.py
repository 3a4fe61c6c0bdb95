from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from webapp.accounts.roles import signed_in
from webapp.courses import access, assignments
from webapp.courses.errors import cleaned
from webapp.courses.forms import ColleagueForm, CourseForm, NameForm
from webapp.courses.hooks import with_status
from webapp.courses.views.common import page_of, reporting, ticked


def course(request: HttpRequest, pk: int) -> HttpResponse:
    course, form = access.get_course(request.user, pk), NameForm(request.POST or None)
    if form.is_valid():
        assignment = assignments.create_assignment(signed_in(request), course, form.cleaned_data["name"])
        return redirect("courses:submissions", assignment.pk)
    page = page_of(request, with_status(course.assignments.order_by("-pk")))
    return render(request, "courses/course.html", {"course": course, "form": form, "page": page})


def settings(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.get_course(request.user, pk)
    form = CourseForm(request.POST or None, instance=course)
    if form.is_valid():
        assignments.change_course(course, signed_in(request), **form.cleaned_data)
        messages.success(request, gettext("Saved."))
        return redirect("courses:settings", pk)
    teachers = course.teachers.order_by("name", "email")
    context = {"course": course, "form": form, "teachers": teachers, "colleague_form": ColleagueForm()}
    return render(request, "courses/settings.html", context)


@require_POST
def add_colleague(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.get_course(request.user, pk)
    with reporting(request, gettext("Your colleague now has this course too.")):
        assignments.add_colleague(course, signed_in(request), cleaned(ColleagueForm(request.POST))["email"])
    return redirect("courses:settings", pk)


@require_POST
def remove_colleague(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    course = access.get_course(user, pk)
    colleague = get_object_or_404(course.teachers, pk__in=ticked(request, "teacher")[:1])
    with reporting(
        request,
        gettext("You have left the course.") if colleague == user else gettext("They no longer have this course."),
    ):
        assignments.remove_colleague(course, user, colleague)
    return redirect("courses:settings", pk) if access.courses(user).filter(pk=pk).exists() else redirect("courses:home")


def edit_assignment(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    form = NameForm(request.POST or None, initial={"name": assignment.name})
    if form.is_valid():
        assignments.rename_assignment(assignment, signed_in(request), form.cleaned_data["name"])
        return redirect(assignment.course)
    return render(request, "courses/edit_assignment.html", {"assignment": assignment, "form": form})

from django.urls import path

from webapp.scans.views import (
    emailing,
    options,
    origins,
    pair,
    partners,
    progress,
    questions,
    report,
    search,
    students,
    submission,
)

app_name = "scans"
urlpatterns = [
    path("assignments/<int:pk>/", report.report, name="report"),
    path("assignments/<int:pk>/progress/", progress.progress, name="progress"),
    path("assignments/<int:pk>/retry/", progress.retry, name="retry"),
    path("assignments/<int:pk>/students/", students.students, name="students"),
    path("assignments/<int:pk>/questions/", questions.questions, name="questions"),
    path("assignments/<int:pk>/beside/", students.beside, name="beside"),
    path("assignments/<int:pk>/search/", search.in_assignment, name="search"),
    path("assignments/<int:pk>/settings/", options.settings, name="settings"),
    path("assignments/<int:pk>/partners/", partners.partners, name="partners"),
    path("assignments/<int:pk>/adjust/", options.adjust, name="adjust"),
    path("assignments/<int:pk>/keep-as-source/", origins.keep_as_source, name="keep_as_source"),
    path("assignments/<int:pk>/use-as-template/", origins.use_as_template, name="use_as_template"),
    path("courses/<int:pk>/search/", search.in_course, name="course_search"),
    path("submissions/<int:pk>/", submission.submission, name="submission"),
    path("pairs/<int:a>/<int:b>/", pair.pair, name="pair"),
    path("pairs/<int:a>/<int:b>/set-aside/", options.set_aside, name="set_aside"),
    path("outbox/report/<int:scan_id>/", emailing.email_report, name="email_report"),
]

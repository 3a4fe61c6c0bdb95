from django.urls import path

from webapp.review.views import alike, dashboard, deciding, log, students, system

app_name = "review"
urlpatterns = [
    path("", dashboard.show_queue, name="queue"),
    path("trends/", dashboard.show_trends, name="trends"),
    path("trends/term-report.xlsx", dashboard.download_term_report, name="term_report"),
    path("students/", students.students, name="students"),
    path("students/<int:pk>/history/", students.student, name="student"),
    path("recurring/", dashboard.recurring_pairs, name="recurring"),
    path("pairs/<int:a>/<int:b>/", deciding.pair, name="pair"),
    path("alike/<int:assignment_id>/<int:member>/", alike.refer, name="alike"),
    path("groups/<int:assignment_id>/<int:member>/", deciding.group, name="group"),
    path("system/", system.system, name="system"),
    path("system/checks/retry/", system.retry_checks, name="retry_checks"),
    path("system/checks/<int:pk>/retry/", system.retry_checks, name="retry_check"),
    path("system/emails/retry/", system.retry_emails, name="retry_emails"),
    path("system/emails/<int:pk>/retry/", system.retry_emails, name="retry_email"),
    path("audit/", log.audit_log, name="audit"),
]

from django.urls import path

from webapp.review.views import alike, dashboard, deciding, log, system

app_name = "review"
urlpatterns = [
    path("", dashboard.show_queue, name="queue"),
    path("trends/", dashboard.trends, name="trends"),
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

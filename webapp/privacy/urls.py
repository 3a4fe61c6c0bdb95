from django.urls import path

from webapp.privacy.views import deleting, requests

app_name = "privacy"

urlpatterns = [
    path("courses/<int:pk>/delete/", deleting.course, name="delete_course"),
    path("assignments/<int:pk>/delete/", deleting.assignment, name="delete_assignment"),
    path("submissions/<int:pk>/delete/", deleting.submission, name="delete_submission"),
    path("review/privacy/", requests.privacy, name="privacy"),
    path("review/students/<int:pk>/", requests.student, name="student"),
    path("review/students/<int:pk>/export/", requests.export_student, name="export_student"),
    path("review/students/<int:pk>/erase/", requests.erase_student, name="erase_student"),
]

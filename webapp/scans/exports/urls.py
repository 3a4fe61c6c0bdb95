from django.urls import path

from webapp.scans.exports import views

app_name = "exports"
urlpatterns = [
    path("checks/<int:pk>/report.<str:format>", views.scan, name="scan"),
    path("case-files/<int:a>/<int:b>.pdf", views.case_file, name="case_file"),
]

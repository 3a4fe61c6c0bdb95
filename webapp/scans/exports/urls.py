from django.urls import path
from django.views.decorators.http import require_GET

from webapp.scans.exports import downloads

app_name = "exports"
urlpatterns = [
    path("checks/<int:pk>/report.<str:format>", require_GET(downloads.scan), name="scan"),
    path("submissions/<int:pk>/matches.pdf", require_GET(downloads.matches), name="matches"),
    path("case-files/<int:a>/<int:b>.pdf", require_GET(downloads.case_file), name="case_file"),
]

from django.urls import path

from webapp.archive.views import managing, matches

app_name = "archive"
urlpatterns = [
    path("archive/", managing.overview, name="overview"),
    path("archive/turn/", managing.turn, name="turn"),
    path("archive/rebuild/", managing.rebuild, name="rebuild"),
    path("archive/libraries/<int:pk>/", managing.library, name="library"),
    path("archive/matches/<int:pk>/", matches.match, name="match"),
    path("archive/matches/<int:pk>/ask/", matches.ask, name="ask"),
    path("archive/requests/", matches.requests, name="requests"),
    path("archive/requests/<int:pk>/", matches.answer, name="answer"),
    path("assignments/<int:pk>/archive/", matches.search_now, name="search_now"),
    path("courses/<int:pk>/archive/", managing.course, name="course"),
]

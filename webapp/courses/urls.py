from django.urls import path

from webapp.courses.views import course, files, home, materials, names, students, submission, tables, uploading, whose

app_name = "courses"
urlpatterns = [
    path("", home.home, name="home"),
    path("sample/", home.sample, name="sample"),
    path("courses/<int:pk>/", course.course, name="course"),
    path("courses/<int:pk>/settings/", course.settings, name="settings"),
    path("courses/<int:pk>/colleagues/add/", course.add_colleague, name="add_colleague"),
    path("courses/<int:pk>/colleagues/remove/", course.remove_colleague, name="remove_colleague"),
    path("courses/<int:pk>/students/", students.students, name="students"),
    path("students/<int:pk>/", students.student, name="student"),
    path("assignments/<int:pk>/files/", files.submissions, name="submissions"),
    path("assignments/<int:pk>/upload/", uploading.begin, name="begin_upload"),
    path("assignments/<int:pk>/materials/", materials.materials, name="materials"),
    path("assignments/<int:pk>/materials/text/", materials.add_text, name="add_text"),
    path("assignments/<int:pk>/materials/earlier/", materials.set_earlier, name="set_earlier"),
    path("assignments/<int:pk>/edit/", course.edit_assignment, name="edit_assignment"),
    path("uploads/<int:pk>/", uploading.receive, name="upload"),
    path("uploads/<int:pk>/choose/", uploading.choose, name="choose"),
    path("uploads/<int:pk>/discard/", uploading.discard, name="discard_upload"),
    path("submissions/<int:pk>/files/", submission.submission, name="submission"),
    path("submissions/<int:known>/whose/<int:new>/", whose.answer, name="whose"),
    path("documents/<int:pk>/", files.download, name="download"),
    path("tables/<int:pk>/", tables.columns, name="columns"),
    path("tables/<int:pk>/original/", tables.download, name="download_table"),
    path("names/", names.hide_names, name="hide_names"),
]

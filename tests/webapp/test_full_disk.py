import errno
import json
import os

import pytest
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.db import connection


@pytest.mark.django_db(transaction=True)
def test_an_upload_to_a_full_database_is_refused_with_the_cause(client, teacher, assignment):
    client.force_login(teacher)
    files = [{"path": f"{number:0200}.txt", "size": 1, "kind": "work"} for number in range(5000)]
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # SQLite keeps the pages that it has, and adds none
    try:
        manifest = ContentFile(json.dumps(files), "manifest")
        response = client.post(f"/assignments/{assignment.pk}/upload/", {"manifest": manifest})
    finally:
        connection.close()

    assert response.status_code == 507
    assert "no room left" in response.json()["error"]


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EDQUOT])
def test_a_form_whose_file_cannot_be_spooled_is_refused_with_the_cause(client, teacher, monkeypatch, number):
    def no_room(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(TemporaryUploadedFile, "__init__", no_room)
    client.force_login(teacher)
    response = client.post("/", {"work": ContentFile(b"x" * 3_000_000, "a.txt")}, headers={"Accept": "text/html"})
    assert (response.status_code, "no room left" in response.text) == (507, True)

"""SQLite lets one writer in at a time, so only PostgreSQL shows whether the home form's own lock works."""

from concurrent.futures import ThreadPoolExecutor

from tests.support import migrated
from tests.support.essays import class_texts, zipped
from tests.support.visitor import Visitor

# While this is held, a request can look for a course but not make one, so both are sure to be under way at once.
HOLD = """
from django.db import connections
cursor = connections.create_connection("default").cursor()
cursor.execute("BEGIN; LOCK TABLE courses_course IN SHARE MODE")"""
WAITING = "cursor.execute('SELECT count(*) FROM pg_locks WHERE NOT granted'); print(cursor.fetchone()[0])"
RELEASE = "cursor.execute('COMMIT')"
COUNTS = """
from webapp.courses.models import Assignment, Course, Submission
print(*(model.objects.count() for model in (Course, Assignment, Submission)))"""


def test_a_double_click_on_the_home_form_makes_one_assignment(start_site, postgres):
    site = start_site(DATABASE_URL=migrated.new_postgres(postgres))
    teacher, files = Visitor(site), {"class.zip": zipped(class_texts())}

    with ThreadPoolExecutor(2) as pool:
        site.python(HOLD)
        clicks = [pool.submit(teacher.upload, files) for _ in range(2)]
        site.wait_for(lambda: int(site.python(WAITING)) >= 2)
        site.python(RELEASE)
        first, second = (click.result() for click in clicks)

    assert first == second
    site.finished(first)
    assert site.python(COUNTS).split() == ["1", "1", str(len(class_texts()))]

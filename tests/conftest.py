import gc
import pickle
import shutil
from contextlib import ExitStack
from uuid import uuid4

import pytest
from _pytest import runner
from django.db import connection

from plagcheck.checks import deadlines
from plagcheck.matching.paraphrase import ModelUnavailable, load_model
from tests.support import checks, migrated, servers
from tests.support.site import Site
from webapp.accounts.models import Role, User
from webapp.courses.models import Course
from webapp.environment import env
from webapp.frames import in_one_block
from webapp.mail import outbox

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]

# Folders of a few long tests go first and that of many short ones last, so that no core waits for another at the end.
TURNS = {"upgrade": -3, "faults": -2, "browser": -1, "plagcheck": 1}


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: TURNS.get(item.nodeid.removeprefix("tests/").partition("/")[0], 0))
    gc.freeze()  # all that is loaded by now stays, so no collection need walk it


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    return in_one_block(runner.pytest_runtest_protocol)(item, nextitem)


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment):
    """In place of pytest-django's, which migrates. The settings' own database is a throwaway one already."""
    migrated.copy_sqlite(connection.settings_dict["NAME"])


@pytest.fixture(autouse=True)
def _own_file_store(settings, tmp_path_factory):
    settings.MEDIA_ROOT = str(tmp_path_factory.getbasetemp() / "files" / uuid4().hex)


@pytest.fixture(scope="session")
def _sentence_model():
    try:
        load_model()
    except ModelUnavailable as error:
        pytest.skip(str(error))


# People and their work


def _person(name, role=Role.TEACHER):
    return User.objects.create_user(f"{name.split()[1].lower()}@example.edu", checks.PASSWORD, name=name, role=role)


@pytest.fixture
def teacher(db):
    return _person("Tess Teacher")


@pytest.fixture
def colleague(course):
    user = _person("Col Colleague")
    course.teachers.add(user)
    return user


@pytest.fixture
def stranger(db):
    return _person("Sam Stranger")


@pytest.fixture
def reviewer(db):
    return _person("Rae Reviewer", Role.REVIEWER)


@pytest.fixture
def admin(db):
    return _person("Ada Admin", Role.ADMIN)


@pytest.fixture
def course(teacher):
    course = Course.objects.create(name="History 101")
    course.teachers.add(teacher)
    return course


@pytest.fixture
def assignment(course, teacher):
    return course.assignments.create(name="Essay 1", created_by=teacher, paraphrase=False)


@pytest.fixture
def scan(assignment, teacher):
    checks.add_work(assignment, checks.class_texts())
    return checks.check(assignment, teacher)


# Real processes


@pytest.fixture
def start_site(tmp_path_factory):
    def start_site(**environment):
        environment.setdefault("DJANGO_SETTINGS_MODULE", "tests.support.quick_settings")
        return migrated.start(stack.enter_context(Site(tmp_path_factory.mktemp("site"), **environment)))

    with ExitStack() as stack:
        yield start_site


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture(scope="session")
def postgres():
    """Shared, since it is slow to make: take a new database, and start it again if you stop it."""
    with servers.Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with servers.Redis() as server:
        yield server


@pytest.fixture
def smtp():
    with servers.Smtp() as server:
        yield server


@pytest.fixture
def s3():
    with servers.S3() as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("chromium is not installed")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


@pytest.fixture
def mail_server(smtp, settings, db):
    """A real SMTP server that the site is set to use. Ask for it before any fixture that queues an email."""
    settings.EMAIL_URL = smtp.url
    for name, value in env.email_url_config(smtp.url).items():
        setattr(settings, name, value)
    settings.EMAIL_BACKEND = "webapp.mail.smtp.EmailBackend"
    return smtp


@pytest.fixture
def delivered(mail_server):
    """Send what is due, and give the messages that arrived since the last call."""

    def delivered():
        outbox.send_due()
        messages, mail_server.messages = mail_server.messages, []
        return messages

    return delivered


@pytest.fixture(autouse=True)
def _stages_in_this_process(request, monkeypatch):
    """A test that runs jobs itself runs their stages too, as on macOS: forking this large process for each is slow.

    Their results must still pickle. Real sites, the command and the tests of deadlines fork as ever.
    """
    if not request.node.get_closest_marker("forking"):
        monkeypatch.setattr(deadlines, "run_within", lambda _, run, progress: pickle.loads(pickle.dumps(run(progress))))

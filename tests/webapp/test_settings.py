import logging
import re
import runpy
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.site import ROOT, Site
from webapp.logs import DiscreetFormatter

PUBLIC = {"PLAGCHECK_URL": "https://plagcheck.example.edu"}


@pytest.fixture
def load(monkeypatch, tmp_path):
    def load(**environment):
        for name, value in ({"PLAGCHECK_DATA_DIR": str(tmp_path / "data")} | environment).items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "webapp" / "settings.py"))

    return load


def test_the_defaults_are_private(load):
    settings = load()

    assert (settings["DEBUG"], settings["HOST"]) == (False, "127.0.0.1")
    assert settings["SECRET_KEY"] == load()["SECRET_KEY"]
    assert (settings["DATA_DIR"] / "secret_key").stat().st_mode & 0o077 == 0
    assert settings["DATA_DIR"].stat().st_mode & 0o077 == 0


def test_an_empty_variable_counts_as_unset(load):
    settings = load(PORT="", PLAGCHECK_URL="", DATABASE_URL="", PLAGCHECK_TIME_ZONE="", PLAGCHECK_DEBUG="")

    assert (settings["SITE_URL"], settings["TIME_ZONE"]) == ("http://127.0.0.1:8000", "UTC")


def test_single_sign_on_takes_its_values_as_they_are(load):
    provider = {"PLAGCHECK_OIDC_URL": "https://id.example.edu", "PLAGCHECK_OIDC_CLIENT_ID": "plagcheck"}
    settings = load(**provider, PLAGCHECK_OIDC_CLIENT_SECRET="$hunter2", PLAGCHECK_OIDC_NAME="")

    assert settings["SOCIALACCOUNT_PROVIDERS"]["openid_connect"]["APPS"][0]["secret"] == "$hunter2"
    assert settings["OIDC_NAME"] == "single sign-on"


def test_of_a_folder_that_holds_other_things_only_our_part_is_made_private(load, tmp_path):
    for folder in (tmp_path, tmp_path / "assignments", tmp_path / "website"):
        folder.mkdir(exist_ok=True)
        folder.chmod(0o755)
    load(PLAGCHECK_FILES_DIR=str(tmp_path))

    assert [(tmp_path / name).stat().st_mode & 0o777 for name in ("", "website", "assignments")] == [
        0o755,
        0o755,
        0o700,
    ]


@pytest.mark.parametrize(
    ("environment", "named"),
    [
        ({"PLAGCHECK_OIDC_URL": "https://id.example.edu"}, "PLAGCHECK_OIDC_CLIENT_ID"),
        ({"PORT": "eighty"}, "PORT"),
        ({"PLAGCHECK_URL": "plagcheck.example.edu"}, "PLAGCHECK_URL"),
        ({"PLAGCHECK_URL": "https://example.edu/plagcheck"}, "no path"),
        ({"PLAGCHECK_URL": "http://plagcheck.example.edu"}, "PLAGCHECK_ALLOW_HTTP"),
        ({"PLAGCHECK_HOST": "0.0.0.0"}, "PLAGCHECK_URL"),
        (PUBLIC | {"PLAGCHECK_DEBUG": "true"}, "PLAGCHECK_DEBUG"),
        ({"PLAGCHECK_SECRET_KEY": "changeme"}, "PLAGCHECK_SECRET_KEY"),
        ({"PLAGCHECK_WORKERS": "0"}, "REDIS_URL"),
        ({"DATABASE_URL": "mysql://user:hunter2@localhost/db"}, "DATABASE_URL"),
        ({"DATABASE_URL": "postgres://user:hunter2/x@localhost/db"}, "percent-encoded"),
        ({"REDIS_URL": "localhost:6379"}, "REDIS_URL"),
        ({"EMAIL_URL": "consolemail://"}, "EMAIL_URL"),
        ({"PLAGCHECK_S3_BUCKET": "b", "PLAGCHECK_FILES_DIR": "/srv/files"}, "only one"),
        ({"PLAGCHECK_S3_ENDPOINT": "http://localhost:9000"}, "PLAGCHECK_S3_BUCKET"),
        ({"PLAGCHECK_TIME_ZONE": "London"}, "PLAGCHECK_TIME_ZONE"),
        ({"PLAGCHECK_MAX_FILE_MB": "lots"}, "PLAGCHECK_MAX_FILE_MB"),
        ({"PLAGCHECK_DATA_DIR": __file__}, "PLAGCHECK_DATA_DIR"),
    ],
)
def test_a_bad_setting_is_refused_by_name(load, environment, named):
    with pytest.raises(ImproperlyConfigured, match=named) as refusal:
        load(**environment)

    assert "hunter2" not in str(refusal.value)


def test_a_bad_setting_stops_the_start_without_a_traceback(tmp_path):
    result = Site(tmp_path, PLAGCHECK_SECRET_KEY="changeme").manage("serve")

    assert result.returncode == 1
    assert result.stderr.startswith("PlagCheck cannot start. PLAGCHECK_SECRET_KEY must be")


def test_every_variable_is_documented():
    code = "".join(path.read_text() for package in ("webapp", "plagcheck") for path in (ROOT / package).rglob("*.py"))
    used = set(re.findall(r'"((?:PLAGCHECK|OIDC)_[A-Z0-9_]*[A-Z])"', code)) - {"PLAGCHECK_SUPERVISED"}

    assert used - set(re.findall(r"`(\w+)`", (ROOT / "docs" / "settings.md").read_text())) == set()


@pytest.mark.parametrize("logger", ["django.request", "celery.app.trace"])
def test_a_logged_error_does_not_quote_its_message(logger):
    name = "Mira" + " Okafor"
    try:
        try:
            raise FileNotFoundError(2, "No such file", name)
        except OSError as cause:
            raise KeyError(name) from cause
    except KeyError as error:
        message = "Task %(name)s raised %(exc)s" if logger.startswith("celery") else "Error in %(name)s"
        details = ({"name": "work", "exc": repr(error)},)
        record = logging.LogRecord(logger, logging.ERROR, __file__, 1, message, details, sys.exc_info())

    logged = DiscreetFormatter().format(record)

    assert name not in logged
    assert all(part in logged for part in ("KeyError", "FileNotFoundError: No such file", Path(__file__).name))

"""Django's settings, all drawn from the environment. docs/settings.md lists every variable."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

from plagcheck.messages import gettext_noop
from webapp.accounts.sso_settings import oidc_providers
from webapp.environment import (
    IN_CHECKOUT,
    PACKAGE_DIR,
    data_folder,
    env,
    flag,
    kept_secret_key,
    make_private,
    number,
    text,
    url,
    with_verified_tls,
)
from webapp.safety import refuse_unsafe

django_stubs_ext.monkeypatch()  # lets annotations such as ModelForm[Course] run

DATA_DIR = data_folder()
DEBUG = flag("PLAGCHECK_DEBUG")
SECRET_KEY = text("PLAGCHECK_SECRET_KEY") or kept_secret_key(DATA_DIR)

# Address

HOST = text("PLAGCHECK_HOST", "127.0.0.1")
PORT = number("PORT", 8000, most=65535)
# Every link in an email starts with this.
SITE_URL = url("PLAGCHECK_URL", "https", "http").rstrip("/") or f"http://127.0.0.1:{PORT}"
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname or "", "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]

HTTPS = SITE_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
PROXY = text("PLAGCHECK_PROXY", "127.0.0.1" if HTTPS else "")  # whose word on a visitor's address is believed
WEB_THREADS = number("PLAGCHECK_WEB_THREADS", 8, most=256)
WARM_UP = True  # `serve` loads what the pages need before the first visitor; off only in tests, which start many sites

# The site

INSTALLED_APPS = [
    "webapp.jobs",
    "webapp.audit",
    "webapp.mail",
    "webapp.accounts",
    "webapp.courses",
    "webapp.scans",
    "webapp.review",
    "webapp.archive",
    "webapp.privacy",
    "webapp.backup",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]
MIDDLEWARE = [
    "webapp.frames.middleware",
    "webapp.failures.FailureMiddleware",
    "webapp.health.healthz",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "webapp.courses.hiding.never_stored",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "webapp.languages.middleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "webapp.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.l10n", "webapp.local", "webapp.ui"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "webapp.ui.FormRenderer"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # served from where they lie, with no collectstatic step

LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
# Every language that has a catalogue, under its own name.
_translated = sorted(to_language(folder.name) for folder in LOCALE_PATHS[0].glob("*/"))
LANGUAGES = [(LANGUAGE_CODE, "English"), *((code, LANG_INFO[code]["name_local"].title()) for code in _translated)]
TIME_ZONE = text("PLAGCHECK_TIME_ZONE", "UTC")

# Accounts

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:sign_in"
PASSWORD_RESET_TIMEOUT = 2 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]

OIDC_URL = url("PLAGCHECK_OIDC_URL", "https", "http").rstrip("/")  # empty: no single sign-on
OIDC_NAME = text("PLAGCHECK_OIDC_NAME", gettext_noop("single sign-on"))
SOCIALACCOUNT_PROVIDERS = oidc_providers(OIDC_URL)
SOCIALACCOUNT_ADAPTER = "webapp.accounts.sso.Adapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*"]
ACCOUNT_DEFAULT_HTTP_PROTOCOL = urlsplit(SITE_URL).scheme

LOCK_AUDIT_LOG = True  # with triggers; off only in tests, which empty every table

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
if url("DATABASE_URL", "postgres", "postgresql"):
    DATABASES = {"default": env.db_url("DATABASE_URL") | {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "plagcheck.sqlite3",
            "OPTIONS": {
                # secure_delete overwrites what is deleted, so that an erased essay does not linger in the file.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
                # A deferred transaction that turns to writing fails at once, where this one waits its turn.
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
            },
        }
    }

# Files

MEDIA_ROOT = text("PLAGCHECK_FILES_DIR") or str(DATA_DIR / "files")
FILE_UPLOAD_PERMISSIONS, FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o600, 0o700
make_private(DATA_DIR, Path(MEDIA_ROOT))
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if bucket := text("PLAGCHECK_S3_BUCKET"):
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": bucket,
            "endpoint_url": text("PLAGCHECK_S3_ENDPOINT") or None,
            "max_memory_size": 8 * 2**20,  # a larger file is fetched to disk
        },
    }
    if text("PLAGCHECK_S3_ENDPOINT"):  # several other services refuse the checksums that boto3 adds by default
        os.environ.setdefault("AWS_REQUEST_CHECKSUM_CALCULATION", "when_required")
        os.environ.setdefault("AWS_RESPONSE_CHECKSUM_VALIDATION", "when_required")

# Email

EMAIL_URL = url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl")  # empty: mail stays in the outbox
if EMAIL_URL:
    vars().update(env.email_url_config(EMAIL_URL))
EMAIL_BACKEND = "webapp.mail.smtp.EmailBackend"
EMAIL_TIMEOUT = 20  # for each answer but the one to the message itself
DEFAULT_FROM_EMAIL = text("PLAGCHECK_EMAIL_FROM", f"PlagCheck <plagcheck@{urlsplit(SITE_URL).hostname}>")

# Background work

REDIS_URL = url("REDIS_URL", "redis", "rediss")
BROKER_FILE = DATA_DIR / "broker.sqlite3"
CELERY_BROKER_URL = with_verified_tls(REDIS_URL) or "embedded://localhost"
if REDIS_URL:
    # A page never waits for a broker that is down: the sweep sends the message later.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 5}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for as long as it takes
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_POOL = "solo"
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # affects no task here, and spares a warning
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# Two at least, so that one long comparison never holds up everybody else.
WORKERS = number("PLAGCHECK_WORKERS", min(max(os.cpu_count() or 1, 2), 4), least=0, most=256)
LEASE_SECONDS = number("PLAGCHECK_LEASE_SECONDS", 20)  # how long a silent worker keeps its job
JOB_SECONDS = number("PLAGCHECK_JOB_SECONDS", 3600)


# Logs

LOG_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"class": "logging.Formatter" if DEBUG else "webapp.logs.DiscreetFormatter", "format": LOG_FORMAT}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "webapp": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a mistyped address can hold a name or a secret link
        "waitress.queue": {"level": "ERROR"},
    },
}

refuse_unsafe(vars())

"""The Celery app: `celery -A webapp worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")

app = Celery("plagcheck")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

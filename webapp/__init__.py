"""The Django project."""

# Imported with the project so that every `shared_task` is bound to this app.
from webapp.celery import app as celery_app

__all__ = ["celery_app"]

"""The Django project."""

import atexit
import gc

# At Python's own pace, of one collection for every 700 new objects, a fifth of a start goes on collecting nothing.
gc.set_threshold(10_000)
atexit.register(gc.freeze)  # or Python takes half a second to free, object by object, what the system frees at once

# Imported with the project so that every `shared_task` is bound to this app.
from webapp.celery import app as celery_app  # noqa: E402

__all__ = ["celery_app"]

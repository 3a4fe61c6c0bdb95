from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from webapp.jobs import supervisor


class Command(BaseCommand):
    help = "Run PLAGCHECK_WORKERS Celery workers without the site, and replace any that stops."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Workers apart from the site need REDIS_URL. Without it, `serve` runs its own.")
        supervisor.supervise(max(settings.WORKERS, 1), supervisor.stop_on_signals())

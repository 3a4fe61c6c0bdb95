from typing import Any

from django.core.management.base import BaseCommand, CommandError

from webapp.jobs import queue, workers


class Command(BaseCommand):
    help = "Fail unless a worker on this machine has been heard from lately. For a container's health check."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        machine = workers.name().rpartition(":")[0]
        if not (count := queue.live_workers().filter(worker__startswith=f"{machine}:").count()):
            raise CommandError("No worker on this machine is alive.")
        self.stdout.write(f"Workers alive on this machine: {count}")

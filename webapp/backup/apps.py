from django.apps import AppConfig

from webapp.backup.drafts import remove_abandoned
from webapp.jobs.signals import serving


class BackupConfig(AppConfig):
    name = "webapp.backup"

    def ready(self) -> None:
        serving.connect(remove_abandoned)

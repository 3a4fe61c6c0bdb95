from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "webapp.archive"

    def ready(self) -> None:
        from webapp.archive import receivers  # noqa: F401

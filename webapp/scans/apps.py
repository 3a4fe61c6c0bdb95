from django.apps import AppConfig


class ScansConfig(AppConfig):
    name = "webapp.scans"

    def ready(self) -> None:
        from webapp.scans import receivers  # noqa: F401

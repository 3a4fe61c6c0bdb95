from django.apps import AppConfig


class PrivacyConfig(AppConfig):
    name = "webapp.privacy"

    def ready(self) -> None:
        from webapp.privacy import receivers  # noqa: F401

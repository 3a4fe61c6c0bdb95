from django.apps import AppConfig

from plagcheck import messages
from webapp.languages import ActiveTranslations


class AccountsConfig(AppConfig):
    name = "webapp.accounts"

    def ready(self) -> None:
        from webapp.accounts import receivers  # noqa: F401

        messages.translations = ActiveTranslations()

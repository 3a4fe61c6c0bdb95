from django.apps import AppConfig
from django.contrib.auth import signals
from django.db.models.signals import post_migrate


class ReviewConfig(AppConfig):
    name = "webapp.review"

    def ready(self) -> None:
        from webapp.review import append_only, sign_ins

        post_migrate.connect(append_only.after_migrating, sender=self)
        signals.user_logged_in.connect(sign_ins.signed_in)
        signals.user_logged_out.connect(sign_ins.signed_out)
        signals.user_login_failed.connect(sign_ins.failed)

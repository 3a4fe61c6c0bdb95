"""Periodic jobs that belong to no one app."""

from django.core.management import call_command


def clear_sessions() -> None:
    call_command("clearsessions")

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from webapp.accounts.invitations import first_admin_link


class Command(BaseCommand):
    help = "Print the one-time link that creates the first admin."

    def handle(self, *args: Any, **options: Any) -> str:
        link = first_admin_link()
        if link is None:
            raise CommandError("There is an admin already. For a lost password, run: changepassword EMAIL")
        return link

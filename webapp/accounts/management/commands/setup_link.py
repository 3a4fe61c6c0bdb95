from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from webapp.accounts.invitations import first_admin_link
from webapp.accounts.models import User


class Command(BaseCommand):
    help = "Print the one-time link that creates the first admin."

    def handle(self, *args: Any, **options: Any) -> str:
        if User._meta.db_table not in connection.introspection.table_names():
            raise CommandError("The database is empty. Run serve or migrate first.")
        link = first_admin_link()
        if link is None:
            raise CommandError("There is an admin already. For a lost password, run: changepassword EMAIL")
        return link

"""Triggers with which the database itself refuses to change or delete the audit log."""

from typing import Any

from django.conf import settings
from django.db import connection

from webapp.audit.models import AuditEntry, AuditSubject

REFUSAL = "The audit log is append-only."


def after_migrating(**_: Any) -> None:
    """Not a migration, because SQLite drops a table's triggers whenever a later migration rebuilds it."""
    if settings.LOCK_AUDIT_LOG:
        lock()


def lock() -> None:
    tables = {AuditEntry._meta.db_table, AuditSubject._meta.db_table} & set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in tables:
            for statement in _triggers(table):
                cursor.execute(statement)


def _triggers(table: str) -> list[str]:
    if connection.vendor == "postgresql":
        return [
            "CREATE OR REPLACE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql "
            f"AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END $$",
            f"CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
            "EXECUTE FUNCTION refuse_audit_change()",
        ]
    return [
        f"CREATE TRIGGER IF NOT EXISTS {table}_no_{verb} BEFORE {verb} ON {table} "
        f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        for verb in ("update", "delete")
    ]

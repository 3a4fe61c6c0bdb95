import fcntl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, connection
from waitress import create_server

from plagcheck.reading import Limits
from plagcheck.scratch import scratch_folder
from webapp import broker, full_disk
from webapp.jobs import queue, supervisor, threads, workers
from webapp.jobs.models import Heartbeat
from webapp.jobs.signals import serving
from webapp.warming import warm_up

FORM_BYTES = 16 * 2**20  # room for what a request holds besides its files


class Command(BaseCommand):
    help = "Bring the database up to date, then run the site and PLAGCHECK_WORKERS workers until interrupted."

    def handle(self, *args: Any, **options: Any) -> None:
        stop = supervisor.stop_on_signals()
        full_disk.keep_reserve()
        with _data_folder_to_itself(), scratch_folder() as scratch:
            settings.FILE_UPLOAD_TEMP_DIR = str(scratch)  # where Django spools the files of a request
            server = _listen()
            _migrate()
            if not settings.REDIS_URL:
                _start_afresh()
            lines = [f"PlagCheck is running at {settings.SITE_URL}/ (Ctrl-C stops it)."]
            lines += [line for _, line in serving.send(Command) if line]
            connection.close()
            self.stdout.write("\n".join(lines))
            self.stdout.flush()
            threading.Thread(target=_run_warm, args=[server], daemon=True).start()
            with threads.serving(server.task_dispatcher):
                supervisor.supervise(settings.WORKERS, stop)


def _run_warm(server: Any) -> None:
    """Requests that come meanwhile wait at the socket, while the workers start."""
    if settings.WARM_UP:
        warm_up()
    server.run()


@contextmanager
def _data_folder_to_itself() -> Iterator[None]:
    """The embedded broker belongs to one server. With Redis, several may share a folder."""
    with (settings.DATA_DIR / "serve.lock").open("w") as file:
        try:
            fcntl.flock(file, (fcntl.LOCK_SH if settings.REDIS_URL else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"PlagCheck is already running on the data folder {settings.DATA_DIR}.") from None
        yield


def _listen() -> Any:
    proxy = {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": "x-forwarded-for"} if settings.PROXY else {}
    try:
        return create_server(
            get_wsgi_application(),
            host=settings.HOST,
            port=settings.PORT,
            url_scheme="https" if settings.HTTPS else "http",  # TLS ends at the proxy in front
            threads=settings.WEB_THREADS,
            connection_limit=400,
            asyncore_use_poll=True,
            channel_request_lookahead=1,  # so that a download which waits for a PDF learns that its tab was closed
            max_request_body_size=Limits.from_env().upload_bytes + FORM_BYTES,
            ident="PlagCheck",
            **proxy,
        )
    except (OSError, ValueError) as error:
        address = f"{settings.HOST}:{settings.PORT}"
        raise CommandError(f"Cannot listen on {address} ({error}). Set another PORT or PLAGCHECK_HOST.") from None


def _migrate() -> None:
    try:
        if connection.vendor == "postgresql":  # servers that start together take turns, until the connection closes
            connection.cursor().execute("SELECT pg_advisory_lock(hashtext('plagcheck migrate'))")
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"The database cannot be used: {error}") from None


def _start_afresh() -> None:
    """No worker outlives the embedded server, so whatever was claimed is free again."""
    broker.recreate()
    for worker in set(queue.claimed().values_list("worker", flat=True)):
        workers.dismiss(worker, crashed=True)
    Heartbeat.objects.all().delete()

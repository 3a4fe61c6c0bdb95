"""A site inside the benchmark's own process, and how long its pages take."""

import os
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from multiprocessing import Pipe, get_context

import django

from tests.support import servers

BUDGET_MS = 200
REPEATS = 3
HEADING = f"{'page':58}{'first ms':>9}{'CPU':>6}{'again ms':>10}{'CPU':>6}{'queries':>9}"


@contextmanager
def django_site(folder=None, *, postgres=False):
    """Set Django up on a data folder, or on one that goes afterwards. The site's modules can be imported within."""
    with ExitStack() as stack:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="webapp.settings",
            PLAGCHECK_DATA_DIR=str(folder or stack.enter_context(tempfile.TemporaryDirectory())),
            DATABASE_URL=stack.enter_context(servers.Postgres()).url if postgres else "",
            REDIS_URL="",
        )
        django.setup()
        from django.core.management import call_command

        from webapp.warming import warm_up

        call_command("migrate", verbosity=0)
        warm_up()
        yield


def in_child(function, *arguments):
    """So that nothing which it imports or remembers makes a later first request faster."""
    from django.db import connections

    connections.close_all()
    reading, writing = Pipe(duplex=False)
    child = get_context("fork").Process(target=lambda: writing.send(function(*arguments)))
    child.start()
    writing.close()
    result = reading.recv()
    child.join()
    return result


def client_of(user, *, names_hidden=False):
    """Signed in to the pages and to the API."""
    from django.db import connection
    from django.test import Client
    from django.urls import reverse

    from webapp.accounts.tokens import create_token

    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have done by now
    client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {create_token(user, 'benchmark')}"})
    client.force_login(user)
    client.post(reverse("courses:hide_names"), {"hide": "yes" if names_hidden else "no"})
    return client


def time_page(client, label, address, data=None, budget=BUDGET_MS):
    """Print a row: its first request on a server that has just started, then the median of a few more.

    Returns whether both are within the budget, or None where the address has no page to get.
    """
    if not (measured := in_child(_requests, client, address, data)):
        return None
    (first, *again), queries = measured
    wall, cpu = map(statistics.median, zip(*again, strict=True))
    met = max(first[0], wall) < budget
    figures = f"{first[0]:9.0f}{first[1]:6.0f}{wall:10.0f}{cpu:6.0f}{queries:9}"
    print(f"{label:58}{figures}{'' if met else '  over budget'}", flush=True)
    return met


def _requests(client, address, data):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    client.get("/accounts/")  # as signing in would, it opens the database
    times = []
    for _ in range(1 + REPEATS):
        wall, cpu = time.perf_counter(), time.process_time()
        with CaptureQueriesContext(connection) as queries:
            response = client.post(address, data) if data else client.get(address)
        times.append((1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)))
        if response.status_code in (302, 405):
            return None
        assert response.status_code == 200, (address, response.status_code)
    return times, len(queries)

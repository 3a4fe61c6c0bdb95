"""Twenty teachers upload a hundred essays each, all at once, while workers are killed at random.

    python -m benchmarks.load [--setup embedded|postgres] [--teachers 20] [--essays 100] [--paraphrase]

Exits 1 if any request fails or any report is wrong.
"""

import argparse
import os
import random
import signal
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress

from tests.support import documents, servers
from tests.support.essays import PLANTED, class_texts, zipped
from tests.support.site import Site
from tests.support.visitor import Visitor


def teach(site, visitor, assignment, download):
    """Upload, then watch the report page as a browser would."""
    started = time.monotonic()
    visitor.upload({"class.zip": download}, assignment)
    while not (outcome := site.call("outcome", assignment)):
        visitor.request("GET", f"/assignments/{assignment}/")
        time.sleep(2)
    return outcome, time.monotonic() - started


def kill_workers(site, until, mean_seconds):
    rng, kills = random.Random(0), 0
    while wait(until, rng.uniform(0.5, 1.5) * mean_seconds).not_done:
        if len(pids := site.call("worker_pids")) > 1:  # or, on a slow machine, none would ever finish starting
            with suppress(ProcessLookupError):
                os.kill(rng.choice(pids), signal.SIGKILL)
                kills += 1
    return kills


def run(setup, downloads, options):
    with ExitStack() as stack:
        services = {}
        if setup == "postgres":
            services["DATABASE_URL"] = stack.enter_context(servers.Postgres()).url
            services["REDIS_URL"] = stack.enter_context(servers.Redis()).url
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        site = stack.enter_context(Site(folder, paraphrase=options.paraphrase, PLAGCHECK_WORKERS=2, **services)).start()
        emails = [f"teacher{number}@example.edu" for number in range(len(downloads))]
        visitors = [Visitor(site, email) for email in emails]
        assignments = [site.call("new_assignment", email, options.paraphrase) for email in emails]
        site.workers(2)

        with ThreadPoolExecutor(len(downloads)) as pool:
            futures = [pool.submit(teach, site, *work) for work in zip(visitors, assignments, downloads, strict=True)]
            kills = kill_workers(site, futures, options.kill_every)
        outcomes, seconds = zip(*(future.result() for future in futures), strict=True)
        right = outcomes.count({"state": "done", "compared": options.essays, "flagged": PLANTED})
        emailed, errors = site.call("rows", "mail.Email", {}), site.log().count(" ERROR ")
        print(
            f"{setup}: {right} of {len(outcomes)} reports right, {emailed} emails, {errors} errors logged, "
            f"{kills} workers killed; median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s",
            flush=True,
        )
        passed = right == emailed == len(outcomes) and not errors
        if not passed:
            print(site.log(), *outcomes, sep="\n", file=sys.stderr)
        return passed


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--setup", choices=["embedded", "postgres"], help="default: both")
    parser.add_argument("--teachers", type=int, default=20)
    parser.add_argument("--essays", type=int, default=100)
    parser.add_argument("--kill-every", type=float, default=4, metavar="SECONDS")
    parser.add_argument("--paraphrase", action="store_true")
    options = parser.parse_args()
    classes = (class_texts(options.essays, seed, words=400) for seed in range(options.teachers))
    downloads = [zipped(texts, ".docx", documents.docx) for texts in classes]
    passed = [
        run(setup, downloads, options) for setup in ([options.setup] if options.setup else ["embedded", "postgres"])
    ]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()

"""How quickly pages answer while 20 large PDFs are asked for at once, on a real `serve` with two workers.

    python -m benchmarks.pdfs [--downloads 20] [--essays 100]

The class has identical essays, so its report is as long as one gets. Exits 1 if any page takes a second.
"""

import argparse
import itertools
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import requests

from tests.support.capped import peak_memory
from tests.support.essays import class_texts, essay, zipped
from tests.support.site import Site
from tests.support.visitor import Visitor

TARGET_SECONDS = 1


def download(visitor, scan):
    try:
        response = visitor.session.get(f"{visitor.url}/checks/{scan}/report.pdf", timeout=600)
    except requests.RequestException as error:
        return type(error).__name__
    return "made" if response.content.startswith(b"%PDF") else f"answered {response.status_code}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--downloads", type=int, default=20)
    parser.add_argument("--essays", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(folder, PLAGCHECK_WORKERS=2) as site:
        teacher = Visitor(site.start())
        identical = {f"Student {number}": essay(1, 500) for number in range(options.essays)}
        large, small = (site.call("new_assignment") for _ in range(2))
        for pk, texts in ((large, identical), (small, class_texts(30))):
            site.finished(teacher.upload({"class.zip": zipped(texts)}, pk), 900)
        scan = site.python(f"from webapp.scans.models import Scan; print(Scan.objects.get(assignment={large}).pk)")
        seconds = {path: [] for path in ("/healthz", "/", f"/assignments/{small}/", f"/assignments/{large}/")}
        for path in seconds:
            teacher.request("GET", path)

        started = time.monotonic()
        with ThreadPoolExecutor(options.downloads) as pool, peak_memory(site.process.pid) as peaks:
            downloads = [pool.submit(download, teacher, int(scan)) for _ in range(options.downloads)]
            for path in itertools.cycle(seconds):
                seconds[path].append(teacher.request("GET", path).elapsed.total_seconds())
                if all(each.done() for each in downloads):
                    break
                time.sleep(0.25)
        outcomes = Counter(each.result() for each in downloads)
        print(f"PDFs: {dict(outcomes)} in {time.monotonic() - started:.0f} s; largest process {max(peaks.values())} MB")
    for path, taken in seconds.items():
        print(f"{path:<20}median {statistics.median(taken):.2f} s, slowest {max(taken):.2f} s, of {len(taken)}")
    sys.exit(max(map(max, seconds.values())) >= TARGET_SECONDS or set(outcomes) != {"made"})


if __name__ == "__main__":
    main()

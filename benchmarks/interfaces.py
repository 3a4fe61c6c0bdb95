"""The same work through Python, the command line and the API, for a small class and a large one.

    python -m benchmarks.interfaces [--sizes 120 1000]

The essays are generated, and paraphrase is off. The site is a real `serve`.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from plagcheck import align, compare
from tests.support import documents
from tests.support.essays import class_texts, essay, zipped
from tests.support.remote_api import RemoteCaller, token_for
from tests.support.site import Site


@contextmanager
def timed(label):
    start = time.perf_counter()
    yield
    print(f"{label:<52}{time.perf_counter() - start:7.3f} s", flush=True)


def command(*arguments):
    subprocess.run([sys.executable, "-m", "plagcheck", *map(str, arguments)], check=True, capture_output=True)


def in_python(texts):
    with timed("  Python: compare"):
        report = compare(texts, paraphrase=False)
    with timed("  Python: evidence for every listed pair"):
        [pair.as_dict() for pair in report.pairs]
    with timed("  Python: align"):
        align(texts["Student 1"], texts["Student 2"])


def on_the_command_line(download, query):
    with timed("  command line: compare"):
        command("compare", download, "--no-paraphrase")
    for kind in ("json", "pdf"):
        with timed(f"  command line: compare, as {kind}"):
            command(
                "compare", download, "--no-paraphrase", "--format", kind, "--output", download.with_suffix(f".{kind}")
            )
    with timed("  command line: search"):
        command("search", query, download)
    with timed("  command line: terms"):
        command("terms", download)


def through_the_api(api, download):
    def wait(assignment):
        while api("GET", f"/assignments/{assignment}/check")["state"] == "running":
            time.sleep(0.05)

    with timed("  API: upload to report"):
        wait(assignment := api.new_check({download.name: download.read_bytes()}))
    with timed("  API: a new template to report"):
        handout = {"files": ("handout.txt", essay("handout"))}
        api("POST", f"/assignments/{assignment}/uploads", data={"kind": "template"}, files=handout)
        wait(assignment)
    first = api("GET", f"/assignments/{assignment}/pairs")["items"][0]
    paths = {name: f"/assignments/{assignment}/{name}" for name in ("pairs", "report.csv", "report.json", "report.pdf")}
    for name, path in (
        paths | {"case-file.pdf": f"/pairs/{first['a']['id']}/{first['b']['id']}/case-file.pdf"}
    ).items():
        with timed(f"  API: {name}"):
            api.request("GET", path).raise_for_status()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[120, 1000])
    sizes = parser.parse_args().sizes
    compare(class_texts(), paraphrase=False)
    with timed("plagcheck --help"):
        command("--help")
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as folder, Site(data) as site:
        api = RemoteCaller(site.start(), token_for(site))
        for size in sizes:
            print(f"{size:,} docx essays")
            texts, download = class_texts(size, words=400), Path(folder, "class.zip")
            download.write_bytes(zipped(texts, ".docx", documents.docx))
            in_python(texts)
            on_the_command_line(download, texts["Student 1"][:200])
            through_the_api(api, download)


if __name__ == "__main__":
    main()

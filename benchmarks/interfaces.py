"""Each feature through each interface that offers it, for a usual class and for one ten times as large.

    python -m benchmarks.interfaces [FEATURE ...] [--sizes 120 1200] [--data CLASSES]

The site is a real `serve` with two warm workers. Settings are the defaults, unless a feature is of wording only.
`paraphrase` and `languages` need real text, and so --data: a folder of essays, with languages.jsonl beside it.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks import made_up
from benchmarks.generated import Generator, real_essays
from benchmarks.peers.classes import read_jsonl
from plagcheck import align, compare, dedupe
from plagcheck.reading import read_many
from tests.support import documents
from tests.support.essays import class_texts, essay, zipped
from tests.support.remote_api import RemoteCaller, token_for
from tests.support.site import Site
from tests.support.visitor import Visitor

HELD = 10  # documents in an archive, or to be deduplicated, for each student of a class
TURN_ARCHIVE_ON = """
from webapp.accounts.models import User
from webapp.archive.switches import turn
turn(User.objects.get(role="admin"), on=True)"""


@contextmanager
def timed(label):
    start = time.perf_counter()
    yield
    print(f"  {label:<50}{time.perf_counter() - start:7.3f} s", flush=True)


def command(*arguments):
    subprocess.run([sys.executable, "-m", "plagcheck", *map(str, arguments)], check=True, capture_output=True)


@dataclass
class Bench:
    """The ways of handing a class in."""

    folder: Path
    data: Path | None
    site: Site
    teacher: Visitor
    api: RemoteCaller

    def write(self, name, content):
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def everywhere(self, texts, suffix=".docx", write=documents.docx, *, paraphrase=True):
        """Returns Python's report, the download, and the API's assignment."""
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, name + suffix) for name in texts]
            for path, text in zip(paths, texts.values(), strict=True):
                path.write_bytes(write(text))
            with timed("Python: read and compare"):
                report = compare(dict(zip(texts, read_many(paths), strict=True)), paraphrase=paraphrase)
        download = self.write("class.zip", zipped(texts, suffix, write))
        return report, download, self.handed_in(download, paraphrase=paraphrase)

    def handed_in(self, download, *options, paraphrase=True):
        """On the command line, on the pages, and through the API, whose assignment is returned."""
        with timed("command line: compare"):
            command("compare", download, *options, *["--no-paraphrase"] * (not paraphrase))
        files = {download.name: download.read_bytes()}
        assignment = self.site.call("new_assignment", "teacher@example.edu", paraphrase)
        with timed("pages: upload to report"):
            self.wait(self.teacher.upload(files, assignment))
            self.teacher.request("GET", f"/assignments/{assignment}/")
        self.site.call("delete", assignment)  # or the archive would find each student's work in it
        assignment = self.site.call("new_assignment", "teacher@example.edu", paraphrase)
        with timed("API: upload to pairs"):
            self.upload(assignment, files)
            self.api("GET", f"/assignments/{assignment}/pairs")
        return assignment

    def upload(self, assignment, files, kind="work"):
        sent = [("files", file) for file in files.items()]
        self.api("POST", f"/assignments/{assignment}/uploads", data={"kind": kind}, files=sent)
        self.wait(assignment)

    def wait(self, assignment):
        while (state := self.api("GET", f"/assignments/{assignment}/check")["state"]) == "running":
            time.sleep(0.05)
        assert state == "done", self.site.log()

    def exports(self, assignment):
        first = self.api("GET", f"/assignments/{assignment}/pairs?show=all&limit=1")["items"][0]
        paths = [f"/assignments/{assignment}/report.{kind}" for kind in ("csv", "json", "pdf")]
        for path in (*paths, f"/pairs/{first['a']['id']}/{first['b']['id']}/case-file.pdf"):
            with timed(f"API: {Path(path).name}"):
                self.api.request("GET", path).raise_for_status()


def essays(bench, size):
    """Wording only, with all that follows a check."""
    texts = made_up.essays(size)
    report, download, assignment = bench.everywhere(texts, paraphrase=False)
    one, other, *_ = texts.values()
    with timed("Python: evidence for every listed pair"):
        [pair.as_dict() for pair in report.pairs]
    with timed("Python: align"):
        align(one, other)
    for kind in ("json", "pdf"):
        with timed(f"command line: compare, as {kind}"):
            command("compare", download, "--no-paraphrase", "--output", download.with_suffix(f".{kind}"))
    with timed("command line: search"):
        command("search", one[:200], download)
    with timed("command line: terms"):
        command("terms", download)
    with timed("API: search"):
        bench.api("POST", f"/assignments/{assignment}/search", {"query": one[:200]})
    with timed("API: a new template to report"):
        bench.upload(assignment, {"handout.txt": essay("handout")}, "template")
    bench.exports(assignment)
    return assignment


def paraphrase(bench, size):
    by_size = sorted(real_essays(bench.data).values(), key=len, reverse=True)
    late, *texts = [text for on_prompt in by_size for text in on_prompt][: size + 1]
    *_, assignment = bench.everywhere(dict(zip(made_up.names(size), texts, strict=True)))
    with timed("API: a late hand-in to report"):
        bench.upload(assignment, {"Late Student.docx": documents.docx(late)})
    return assignment


def languages(bench, size):
    """Essays in Spanish, made up from real paragraphs."""
    spanish = [row["es"] for row in read_jsonl(bench.data.parent / "languages.jsonl")]
    return bench.everywhere(dict(zip(made_up.names(size), Generator(spanish).essays(size, 0), strict=True)))[-1]


def code(bench, size):
    *_, assignment = bench.everywhere(made_up.programs(size), ".py", str.encode)
    bench.exports(assignment)
    return assignment


def tests(bench, size):
    """Of a hundred questions. The Python library has no call for a table."""
    assignment = bench.handed_in(bench.write("test.csv", made_up.answer_table(size)))
    bench.exports(assignment)
    return assignment


def archive(bench, size):
    """Wording only. The Python library has no call for it."""
    held = made_up.outside("Archived", size) | {f"Held {n}": essay(("held", size, n)) for n in range(HELD * size)}
    path, folder = bench.write("held.jsonl", made_up.as_jsonl(held)), bench.folder / f"archive-{size}"
    with timed(f"command line: archive add, {len(held):,} documents"):
        command("archive", "add", folder, path)
    with timed("site: import_library"):
        bench.site.manage("import_library", f"Library {size}", path).check_returncode()
    bench.site.python(TURN_ARCHIVE_ON)
    download = bench.write("class.zip", zipped(made_up.essays(size)))
    return bench.handed_in(download, "--archive", folder, paraphrase=False)


def duplicates(bench, size):
    """The site does not offer it."""
    texts = {str(n): essay(n % (HELD * size * 9 // 10)) for n in range(HELD * size)}
    with timed(f"Python: dedupe, {len(texts):,} documents"):
        dedupe(texts)
    path = bench.write("all.jsonl", made_up.as_jsonl(texts))
    with timed("command line: dedupe"):
        command("dedupe", path)


FEATURES = {each.__name__: each for each in (essays, paraphrase, languages, code, tests, duplicates, archive)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("features", nargs="*", metavar="FEATURE", help=", ".join(FEATURES))
    parser.add_argument("--sizes", type=int, nargs="+", default=[120, 1200])
    parser.add_argument("--data", type=Path)
    options = parser.parse_args()
    compare(class_texts(), paraphrase=False)
    with timed("plagcheck --help"):
        command("--help")
    with tempfile.TemporaryDirectory() as folder, Site(folder, paraphrase=True, PLAGCHECK_WORKERS=2) as site:
        api = RemoteCaller(site.start(), token_for(site, "admin"))
        bench = Bench(Path(folder), options.data, site, Visitor(site), api)
        site.workers(2)
        for name in (name for name in FEATURES if name in (options.features or FEATURES)):  # the archive stays on
            if name in ("paraphrase", "languages") and not options.data:
                print(f"{name}: left out, since it needs --data")
                continue
            for size in options.sizes:
                print(f"{name}, {size:,} students", flush=True)
                if assignment := FEATURES[name](bench, size):
                    site.call("delete", assignment)


if __name__ == "__main__":
    main()

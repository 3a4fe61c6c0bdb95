import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from plagcheck.reading import Limits, ReadError, isolation, read, read_many
from plagcheck.stopping import run_within
from tests.support import documents
from tests.support.reading import ESSAY

# The real worker, with a parser that misbehaves when a file tells it to.
FAULTY_WORKER = """
import os, re
from plagcheck.reading import plain, worker
extract = plain.extract
def faulty(data, draft):
    if data == b"hang": re.match("(a+)+b", "a" * 99)
    if data == b"crash": os.abort()
    if data == b"eat": bytearray(2 << 30)
    if data == b"chatter": os.write(1, b"not an answer\\n")
    extract(str(os.getpid()).encode() + b" is my id" if data == b"who" else data, draft)
plain.extract = faulty
worker.main()
"""


def write(folder, contents):
    paths = [folder / str(number) for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return paths


def outcomes(*arguments, **options):
    return [got.status if isinstance(got, ReadError) else got.text for got in read_many(*arguments, **options)]


@pytest.mark.parametrize("processes", [None, 1, 3])
def test_results_come_in_order(tmp_path, processes):
    texts = [f"essay {number}" for number in range(20)]
    assert outcomes(write(tmp_path, texts), processes=processes) == texts


def test_no_files():
    assert outcomes([]) == []


def test_a_hang_a_crash_or_greed_costs_only_that_file(tmp_path, monkeypatch):
    monkeypatch.setattr(isolation, "COMMAND", [sys.executable, "-c", FAULTY_WORKER])
    paths = write(tmp_path, ["crash", "one", "hang", "crash", "crash", "eat", "chatter", "two"])
    expected = ["damaged", "one", "too slow", "damaged", "damaged", "too large", "chatter", "two"]
    assert outcomes(paths, Limits(read_seconds=3), processes=1) == expected


def test_a_reader_that_cannot_start_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(isolation, "COMMAND", [sys.executable, "-c", "import nothing_of_this_name"])
    with pytest.raises(RuntimeError, match="did not start"):
        outcomes(write(tmp_path, ["one"]))


def test_giving_up_early_ends_the_process(tmp_path, monkeypatch):
    started, start = [], isolation._start
    monkeypatch.setattr(isolation, "COMMAND", [sys.executable, "-c", FAULTY_WORKER])
    monkeypatch.setattr(isolation, "_start", lambda: started.append(start()) or started[-1])
    results = read_many(write(tmp_path, ["one", "hang"]), processes=1)
    next(results)
    results.close()
    assert [process.returncode for process in started] == [-9]


@pytest.fixture
def who_reads(tmp_path, monkeypatch):
    monkeypatch.setattr(isolation, "COMMAND", [sys.executable, "-c", FAULTY_WORKER])
    paths = write(tmp_path, ["who", ""])
    return lambda files=1, **limits: int(outcomes(paths[:files], Limits(**limits))[0].split()[0])


def test_a_process_reads_on_until_the_settings_change_or_it_refuses_a_file(who_reads, monkeypatch):
    readers = [who_reads(), who_reads(2), who_reads(), who_reads(read_memory_mb=999)]
    monkeypatch.setenv("PLAGCHECK_OCR_LANGUAGES", "deu")
    readers.append(who_reads(read_memory_mb=999))
    assert [readers.index(reader) for reader in readers] == [0, 0, 2, 3, 4]


def test_a_process_that_has_given_up_waiting_is_replaced_and_no_file_is_blamed(who_reads):
    first = who_reads()
    os.kill(first, signal.SIGALRM)
    assert who_reads() != first


def test_a_fork_leaves_its_parents_process_alone(who_reads):
    first = who_reads()
    assert run_within(60, lambda _: who_reads(), print) != first == who_reads()


def test_what_is_not_a_readable_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    paths = [tmp_path / "missing", tmp_path, tmp_path / "pipe", *write(tmp_path, [bytes(2 << 20)])]
    assert outcomes(paths, Limits(file_mb=1)) == ["unreadable"] * 3 + ["too large"]


def test_read_raises_the_refusal(tmp_path):
    with pytest.raises(ReadError, match="password"):
        read(*write(tmp_path, [documents.locked_docx()]))


def test_students_python_files_are_never_imported(tmp_path, monkeypatch):
    (tmp_path / "json.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert read("json.py").text == "raise SystemExit"


def test_from_threads(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        assert [got.text for got in pool.map(read, write(tmp_path, [documents.pdf(ESSAY)] * 3))] == [ESSAY] * 3


def test_from_a_pools_child(tmp_path):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(read, write(tmp_path, [ESSAY])).text == ESSAY


def test_importing_loads_no_parser():
    code = "import sys, plagcheck.reading.worker; print({'lxml', 'pypdfium2', 'chardet', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

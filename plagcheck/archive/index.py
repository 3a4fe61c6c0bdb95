"""Which documents have which phrases: a log-structured merge tree in two tables of an SQL database.

A batch of documents becomes a *run*: its sorted postings, cut into *blocks* by the first bits of their keys. A block's
row id follows from the run and the key, so a look-up reads one small row for each key and run. Runs are merged as they
pile up, a slice to a transaction, so any process can carry on where a killed one stopped. See docs/archive-index.md.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

import numpy as np

from plagcheck.archive.keys import NUMBER, distinct, keys_of, numbers_of
from plagcheck.arrays import Array, changes, ranges

BLOCK = 128  # postings to a block, at most on average; fewer makes look-ups quicker, and rows more
SLICE = 2048  # blocks read or written at once
MOST_HOLDERS = 32  # kept of one phrase, the newest; it bounds what a stock phrase costs to store and to look up
BUCKET_BITS = 32  # a block's id is its run's id, and then its bucket in these

Rows = Sequence[tuple[Any, ...]]


class Database(Protocol):
    """It has the tables of `SCHEMA`. Parameters are written as %s."""

    def run(self, sql: str, *values: object) -> Rows: ...
    def run_each(self, sql: str, rows: Rows) -> None: ...
    def writing(self) -> AbstractContextManager[object]:
        """A transaction that keeps the index's other writers waiting."""


SCHEMA = (
    "CREATE TABLE archive_run (id INTEGER PRIMARY KEY, bits INTEGER, size INTEGER, filled INTEGER, target INTEGER)",
    "CREATE TABLE archive_block (id INTEGER PRIMARY KEY, postings BLOB)",
)


class Run(NamedTuple):
    id: int
    bits: int  # of a key, that choose its bucket
    size: int  # postings
    filled: int  # while others are merged into it, the buckets done so far
    target: int | None  # the run that it is being merged into

    @property
    def width(self) -> int:
        """The bytes stored of a posting. Its bucket tells the rest."""
        return 8 - self.bits // 8

    def block_of(self, postings: Array) -> Array:
        return (postings >> np.uint64(64 - self.bits)).astype(np.int64) + self.block(0)

    def block(self, bucket: int) -> int:
        return (self.id << BUCKET_BITS) + bucket

    def pack(self, postings: Array) -> Rows:
        """Sorted postings as rows of blocks."""
        blocks, width = self.block_of(postings), self.width
        starts = np.flatnonzero(changes(blocks))
        data = postings.astype("<u8").view(np.uint8).reshape(-1, 8)[:, :width].tobytes()
        spans = pairwise([*(starts * width).tolist(), len(data)])
        return [(block, data[start:end]) for block, (start, end) in zip(blocks[starts].tolist(), spans, strict=True)]

    def unpack(self, rows: Rows) -> Array:
        if not rows:
            return np.zeros(0, np.uint64)
        blocks, pieces = zip(*rows, strict=True)
        counts = np.fromiter(map(len, pieces), np.int64) // self.width
        # Eight bytes are read at each posting, and those that belong to the next are masked off.
        stored = np.ndarray(counts.sum(), "<u8", b"".join([*pieces, bytes(8)]), strides=self.width)
        buckets = (np.array(blocks) - self.block(0)).astype(np.uint64)
        postings: Array = stored & np.uint64(256**self.width - 1)
        postings |= np.repeat(buckets << np.uint64(64 - self.bits), counts)
        return postings


@dataclass(frozen=True)
class Index:
    database: Database

    def add(self, postings: Array, numbers: Sequence[int]) -> None:
        """Call while `writing`. The texts of `postings_of` get these numbers, which rise and are never used again."""
        if max(numbers, default=0) > NUMBER:
            raise OverflowError(f"An archive numbers at most {NUMBER:,} documents, removed ones included.")
        if len(postings):
            postings = _newest(keys_of(postings) | np.array(numbers, np.uint64).take(numbers_of(postings)))
            self._store(self._new_run(len(postings)).pack(postings))

    def holders(self, keys: Array) -> Array:
        """The postings of these sorted keys. Postings only ever move to later runs, so a merge meanwhile hides none."""
        found, last = [], 0
        while later := self._runs(f"WHERE id > {last}"):
            run, last = later[0], later[0].id
            blocks = run.block_of(keys)
            starts = np.flatnonzero(changes(blocks))
            for first, end in pairwise([*starts[::SLICE].tolist(), len(keys)]):
                ids = ",".join(map(str, set(blocks[first:end].tolist())))
                postings = run.unpack(self._blocks(f"id IN ({ids})"))
                found.append(_with_keys(postings, keys[first:end]))
        return _newest(distinct(found))

    def merge_step(self) -> bool:
        """Do a moment's merging. False when there is none to do."""
        with self.database.writing():
            every = self._runs()
            if sources := [run for run in every if run.target]:
                self._move_slice(sources, next(run for run in every if run.id == sources[0].target))
            elif sources := _due(every):
                target = self._new_run(sum(run.size for run in sources))
                self.database.run_each(
                    "UPDATE archive_run SET target = %s WHERE id = %s", [(target.id, run.id) for run in sources]
                )
            return bool(sources)

    def sweep(self, numbers: Iterable[int], step: Callable[[], AbstractContextManager[object]] = nullcontext) -> None:
        """Take out every posting of these documents. It reads all blocks, so it needs no text to go by.

        Each of its transactions runs within a `step`.
        """
        gone, last = np.fromiter(numbers, np.int64), 0
        while len(gone):
            with step(), self.database.writing():
                if not (rows := self._blocks(f"id > {last}", f"LIMIT {SLICE}")):
                    return
                [run] = self._runs(f"WHERE id = {rows[0][0] >> BUCKET_BITS}")
                rows = [row for row in rows if row[0] < run.block(1 << BUCKET_BITS)]
                last, postings = rows[-1][0], run.unpack(rows)
                dead, blocks = np.isin(numbers_of(postings), gone), run.block_of(postings)
                touched = np.unique(blocks[dead])
                self.database.run_each("DELETE FROM archive_block WHERE id = %s", [(b,) for b in touched.tolist()])
                self._store(run.pack(postings[~dead & np.isin(blocks, touched)]))

    def clear(self) -> None:
        """Call while `writing`."""
        self.database.run("DELETE FROM archive_block")
        self.database.run("DELETE FROM archive_run")

    def _move_slice(self, sources: list[Run], target: Run) -> None:
        first, end = target.filled, min(target.filled + SLICE, 1 << target.bits)
        postings = distinct(list(self._take(sources, first, end, target.bits)))
        blocks = target.block_of(postings)
        self._store(target.pack(_newest(postings[(blocks >= target.block(first)) & (blocks < target.block(end))])))
        self.database.run("UPDATE archive_run SET filled = %s WHERE id = %s", end, target.id)
        if end == 1 << target.bits:
            self.database.run("DELETE FROM archive_run WHERE target = %s", target.id)

    def _take(self, sources: list[Run], first: int, end: int, bits: int) -> Iterator[Array]:
        """Read what a range of the target's buckets needs. A wider block stays until the range has passed it."""
        for run in sources:
            start, last, stop = (run.block(bucket >> bits - run.bits) for bucket in (first, end - 1, end))
            yield run.unpack(self._blocks(f"id BETWEEN {start} AND {last}"))
            self.database.run(f"DELETE FROM archive_block WHERE id >= {start} AND id < {stop}")

    def _new_run(self, size: int) -> Run:
        [(last,)] = self.database.run("SELECT max(id) FROM archive_run")
        run = Run((last or 0) + 1, max(1, (size // BLOCK).bit_length()), size, 0, None)
        self.database.run("INSERT INTO archive_run (id, bits, size, filled, target) VALUES (%s, %s, %s, %s, %s)", *run)
        return run

    def _runs(self, where: str = "") -> list[Run]:
        rows = self.database.run(f"SELECT id, bits, size, filled, target FROM archive_run {where} ORDER BY id")
        return [Run(*row) for row in rows]

    def _blocks(self, where: str, limit: str = "") -> Rows:
        return self.database.run(f"SELECT id, postings FROM archive_block WHERE {where} ORDER BY id {limit}")

    def _store(self, rows: Rows) -> None:
        self.database.run_each("INSERT INTO archive_block (id, postings) VALUES (%s, %s)", rows)


def _due(every: list[Run]) -> list[Run]:
    """A run is merged with all smaller ones once they hold as much as it does, which keeps their number logarithmic."""
    by_size = sorted(every, key=lambda run: -run.size)
    smaller = sum(run.size for run in every)
    for place, run in enumerate(by_size):
        smaller -= run.size
        if smaller >= run.size:
            return by_size[place:]
    return []


def _with_keys(postings: Array, keys: Array) -> Array:
    first = postings.searchsorted(keys)
    return postings[ranges(first, postings.searchsorted(keys | NUMBER, "right") - first)]


def _newest(postings: Array) -> Array:
    """Of sorted postings, the last `MOST_HOLDERS` of each key."""
    keys = keys_of(postings)
    kept = np.ones(len(keys), bool)
    kept[:-MOST_HOLDERS] = keys[:-MOST_HOLDERS] != keys[MOST_HOLDERS:]
    return postings[kept]

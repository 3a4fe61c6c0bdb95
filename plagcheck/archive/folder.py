"""An archive of its own, for the command line: a folder with one SQLite file of documents and their index."""

import json
import os
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from plagcheck.archive import keys, packing
from plagcheck.archive.candidates import candidates
from plagcheck.archive.index import SCHEMA, Index, Rows
from plagcheck.arrays import in_batches
from plagcheck.messages import Message
from plagcheck.sections import Content

FILE = "archive.sqlite3"
FORMAT = 1
BATCH = 20_000_000  # characters added in one transaction, which is all that a kill can lose
WAIT_SECONDS = 600  # for another process that is writing
TABLES = (
    *SCHEMA,
    "CREATE TABLE origin (id INTEGER PRIMARY KEY, path BLOB UNIQUE)",
    "CREATE TABLE document (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, origin INTEGER, size INTEGER, data BLOB)",
    "CREATE INDEX by_name ON document (name)",
    "CREATE TABLE removed (id INTEGER PRIMARY KEY)",  # documents whose postings are still to be swept out
    "CREATE TABLE indexing (version INTEGER)",  # of the keys; 0 while the index is being built again
    f"INSERT INTO indexing VALUES ({keys.VERSION})",
    f"PRAGMA user_version = {FORMAT}",
)
AMONG = "IN (SELECT value FROM json_each(%s))"


class ArchiveError(Exception):
    """The message is for the user."""


@dataclass(frozen=True)
class Archived:
    name: str
    origin: Path  # the file that it came from
    content: Content
    about: Mapping[str, Any] = field(default_factory=dict)


@contextmanager
def open_archive(folder: Path, *, create: bool = False) -> Iterator["Archive"]:
    if not (folder / FILE).is_file():
        if not create:
            raise ArchiveError(Message("archive.none_here", folder=str(folder)))
        if folder.is_file() or any(not path.name.startswith((".", FILE)) for path in folder.glob("*")):
            raise ArchiveError(Message("archive.not_empty", folder=str(folder)))
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / FILE).touch(mode=0o600)
    try:
        with closing(sqlite3.connect(folder / FILE, timeout=WAIT_SECONDS, isolation_level=None)) as connection:
            yield Archive(folder, _Sqlite(connection))
    except sqlite3.Error as error:
        raise ArchiveError(Message("archive.failed", folder=str(folder), cause=str(error))) from None


@dataclass(frozen=True)
class _Sqlite:
    connection: sqlite3.Connection

    def run(self, sql: str, *values: object) -> Rows:
        return self.connection.execute(sql.replace("%s", "?"), values).fetchall()

    def run_each(self, sql: str, rows: Rows) -> None:
        self.connection.executemany(sql.replace("%s", "?"), rows)

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.connection.execute("BEGIN IMMEDIATE")
        with self.connection:
            yield


class Archive:
    def __init__(self, folder: Path, database: _Sqlite) -> None:
        self.folder, self._database, self._index = folder, database, Index(database)
        database.run("PRAGMA secure_delete = ON")  # what is removed is overwritten
        database.run("PRAGMA cache_size = -65536")  # in KB; a batch fits, so readers wait only while it is committed
        if not self._one("PRAGMA user_version"):
            database.run("PRAGMA page_size = 8192")  # several essays to a page, so that little of it stays empty
            database.run("PRAGMA auto_vacuum = INCREMENTAL")
            with database.writing():
                for statement in () if self._one("PRAGMA user_version") else TABLES:
                    database.run(statement)
        if self._one("PRAGMA user_version") > FORMAT:
            raise ArchiveError(Message("archive.newer", folder=str(folder)))

    def __len__(self) -> int:
        return self._one("SELECT count(*) FROM document")

    def add(self, documents: Iterable[Archived]) -> Counter[str]:
        """How many were "added", "replaced" or "unchanged".

        One replaces another of the same name from the same file. Namesakes from different files are all kept.
        """
        self._require_index()
        counts: Counter[str] = Counter()
        for batch in in_batches(documents, lambda document: len(document.content.text) + 100, BATCH):
            with self._database.writing():
                self._add(batch, counts)
        self._tidy()
        return counts

    def remove(self, names: Collection[str]) -> int:
        """How many documents had these names. Nothing of them is left in the file."""
        with self._database.writing():
            found = self._database.run(f"SELECT id FROM document WHERE name {AMONG}", json.dumps(list(names)))
            self._remove(found)
            self._database.run("DELETE FROM origin WHERE id NOT IN (SELECT origin FROM document)")
        self._tidy()
        return len(found)

    def names(self) -> list[str]:
        return [name for (name,) in self._database.run("SELECT name FROM document ORDER BY name")]

    def missing(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if not self._database.run("SELECT 1 FROM document WHERE name = %s", name)]

    def rebuild(self, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
        with self._database.writing():
            self._index.clear()
            self._database.run("UPDATE indexing SET version = 0")
            sizes = self._database.run("SELECT id, size FROM document ORDER BY id")
        done = 0
        for batch in in_batches(sizes, lambda row: row[1] + 100, BATCH):
            with self._database.writing():
                documents = self._load([number for number, _ in batch])
                self._index.add(keys.postings_of([each.content for each in documents.values()]), list(documents))
            progress(done := done + len(batch), len(sizes))
        self._database.run("UPDATE indexing SET version = %s", keys.VERSION)
        self._tidy()

    def candidates(self, texts: Sequence[Content]) -> list[Archived]:
        """The documents that share enough uncommon phrases with any of the texts to be worth comparing."""
        self._require_index()

        def sizes(numbers: list[int]) -> dict[int, int]:
            return dict(self._database.run(f"SELECT id, size FROM document WHERE id {AMONG}", json.dumps(numbers)))

        return list(self._load(candidates(self._index, texts, sizes)).values())

    def info(self) -> dict[str, int]:
        [(documents, characters)] = self._database.run("SELECT count(*), total(size) FROM document")
        return {"documents": documents, "characters": int(characters), "bytes": (self.folder / FILE).stat().st_size}

    def _add(self, batch: list[Archived], counts: Counter[str]) -> None:
        run, origins = self._database.run, {path: self._origin(path) for path in {each.origin for each in batch}}
        known = defaultdict(list)
        names = json.dumps([each.name for each in batch])
        for number, name, origin, data in run(f"SELECT id, name, origin, data FROM document WHERE name {AMONG}", names):
            known[name].append((number, origin, data))
        number, contents, rows = self._one("SELECT total(seq) FROM sqlite_sequence"), [], []
        for each in batch:
            data, origin, namesakes = packing.pack(each.content, each.about), origins[each.origin], known[each.name]
            if any(packing.unpack(old)[0].text == each.content.text for _, _, old in namesakes):
                counts["unchanged"] += 1
                continue
            outdated = [(old,) for old, source, _ in namesakes if source == origin]
            self._remove(outdated)
            counts["replaced" if outdated else "added"] += 1
            rows.append((number := number + 1, each.name, origin, len(each.content.text), data))
            contents.append(each.content)
        self._database.run_each("INSERT INTO document VALUES (%s, %s, %s, %s, %s)", rows)
        self._index.add(keys.postings_of(contents), [row[0] for row in rows])

    def _origin(self, path: Path) -> int:
        self._database.run("INSERT OR IGNORE INTO origin (path) VALUES (%s)", bytes(path))
        return self._one("SELECT id FROM origin WHERE path = %s", bytes(path))

    def _remove(self, numbers: Rows) -> None:
        if numbers:
            self._database.run_each("INSERT OR IGNORE INTO removed VALUES (%s)", numbers)
            self._database.run_each("DELETE FROM document WHERE id = %s", numbers)

    def _load(self, numbers: list[int]) -> dict[int, Archived]:
        columns = "SELECT d.id, name, path, data FROM document d JOIN origin o ON o.id = origin"
        rows = self._database.run(f"{columns} WHERE d.id {AMONG} ORDER BY d.id", json.dumps(numbers))
        return {n: Archived(name, Path(os.fsdecode(path)), *packing.unpack(data)) for n, name, path, data in rows}

    def _tidy(self) -> None:
        """Also finishes what a killed process left."""
        removed = self._database.run("SELECT id FROM removed")
        self._index.sweep(number for (number,) in removed)
        with self._database.writing():
            self._database.run_each("DELETE FROM removed WHERE id = %s", removed)
        while self._index.merge_step():
            pass
        self._database.connection.executescript("PRAGMA incremental_vacuum")

    def _require_index(self) -> None:
        if self._one("SELECT version FROM indexing") != keys.VERSION:
            raise ArchiveError(Message("archive.unfinished", folder=str(self.folder)))

    def _one(self, sql: str, *values: object) -> int:
        return int(self._database.run(sql, *values)[0][0])

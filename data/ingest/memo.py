"""Work worth keeping between ingests: parsed files, analysed words and embeddings."""

import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path


class Memo:
    """Each write is committed, so an interrupted run resumes. The file is safe to delete."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute(
            "CREATE TABLE IF NOT EXISTS memo"
            " (topic TEXT, key TEXT, value BLOB, PRIMARY KEY (topic, key))"
        )

    def get(self, topic: str, keys: Iterable[str]) -> dict[str, bytes]:
        query = "SELECT key, value FROM memo WHERE topic = ? AND key = ?"
        return dict(row for key in keys for row in self._db.execute(query, (topic, key)))

    def put(self, topic: str, values: Mapping[str, bytes]) -> None:
        with self._db:
            rows = ((topic, key, value) for key, value in values.items())
            self._db.executemany("INSERT OR REPLACE INTO memo VALUES (?, ?, ?)", rows)

    def forget(self, prefix: str, but: str) -> None:
        with self._db:
            self._db.execute(
                "DELETE FROM memo WHERE topic GLOB ? AND topic != ?", (f"{prefix}*", but)
            )

    def close(self) -> None:
        self._db.close()

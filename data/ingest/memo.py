"""Work worth keeping between ingests: parsed files, analysed words and embeddings."""

import logging
import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path
from zlib import crc32

_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}
_log = logging.getLogger(__name__)


class Memo:
    """Each write is committed, so an interrupted run resumes. The file is safe to delete."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not self._open(path):
            self.close()
            aside = path.replace(path.with_suffix(".damaged"))
            for journal in ("-wal", "-shm"):
                Path(f"{path}{journal}").unlink(missing_ok=True)
            _log.warning("The cache %s was damaged and is now %s. Going on.", path, aside.name)
            self._open(path)

    def get(self, topic: str, keys: Iterable[str]) -> dict[str, bytes]:
        """SQLite does not notice a changed byte in a value, which could be a changed law."""
        query = "SELECT CAST(ifnull(value, '') AS BLOB) FROM memo WHERE topic = ? AND key = ?"
        rows = ((key, row[0]) for key in keys for row in self._db.execute(query, (topic, key)))
        return {key: stored[4:] for key, stored in rows if stored == _sealed(key, stored[4:])}

    def put(self, topic: str, values: Mapping[str, bytes]) -> None:
        with self._db:
            rows = ((topic, key, _sealed(key, value)) for key, value in values.items())
            self._db.executemany("INSERT OR REPLACE INTO memo VALUES (?, ?, ?)", rows)

    def forget(self, prefix: str, but: str) -> None:
        with self._db:
            self._db.execute(
                "DELETE FROM memo WHERE topic GLOB ? AND topic != ?", (f"{prefix}*", but)
            )

    def close(self) -> None:
        self._db.close()

    def _open(self, path: Path) -> bool:
        """Whether the file is sound. A full or read-only disk is another matter, and raises."""
        self._db = sqlite3.connect(path)
        try:
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = NORMAL")
            self._db.execute(
                "CREATE TABLE IF NOT EXISTS memo"
                " (topic TEXT, key TEXT, value BLOB, PRIMARY KEY (topic, key))"
            )
            self.get("", [""])
            return self._db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        except UnicodeDecodeError:  # SQLite's message quoted a damaged schema
            return False
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in _DAMAGE:
                raise
            return False


def _sealed(key: str, value: bytes) -> bytes:
    return crc32(value, crc32(key.encode())).to_bytes(4) + value

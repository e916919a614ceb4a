"""What the services answered, kept on disk as JSON with an expiry and a size cap.

Only whole, parsed answers are stored. A cache that cannot be used behaves as an empty one.
"""

import json
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..files import home

MAX_BYTES = 200_000_000
DAY = 86_400
_SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, stored REAL, expires REAL, value BLOB);
    CREATE INDEX IF NOT EXISTS by_expiry ON answers (expires);
    CREATE INDEX IF NOT EXISTS by_age ON answers (stored);
"""


def recall(namespace: str, keys: Iterable[str]) -> dict[str, Any]:
    """The unexpired answers among `keys`. `namespace` names the service and the kind of question."""
    found = {}
    with _ignoring_faults(), _connection() as database:
        for key in keys:
            select = "SELECT value FROM answers WHERE key = ? AND expires > ?"
            for (value,) in database.execute(select, (_digest(namespace, key), time.time())):
                found[key] = json.loads(zlib.decompress(value))
    return found


def remember(namespace: str, answers: Mapping[str, Any], seconds: float) -> None:
    now = time.time()
    rows = [
        (_digest(namespace, key), now, now + seconds, zlib.compress(json.dumps(answer).encode(), 1))
        for key, answer in answers.items()
    ]
    with _ignoring_faults(), _connection() as database:
        database.execute("DELETE FROM answers WHERE expires <= ?", (now,))
        database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", rows)
        database.commit()
        while cache_size() > MAX_BYTES and _drop_oldest(database):
            database.commit()


def cache_size() -> int:
    """Bytes on disk."""
    return _path().stat().st_size if _path().exists() else 0


def clear_cache() -> None:
    with _ignoring_faults(), _connection() as database:
        database.execute("DELETE FROM answers")


def _drop_oldest(database: sqlite3.Connection) -> int:
    tenth = "SELECT key FROM answers ORDER BY stored LIMIT (SELECT count(*) / 10 + 1 FROM answers)"
    return database.execute(f"DELETE FROM answers WHERE key IN ({tenth})").rowcount


def _path() -> Path:
    return home() / "cache" / "answers-1.sqlite"


def _digest(namespace: str, key: str) -> bytes:
    return sha256(json.dumps([namespace, key]).encode()).digest()[:16]


@contextmanager
def _connection() -> Iterator[sqlite3.Connection]:
    # The cache can reveal what an unpublished upload is about, so other users may not read it.
    _path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(_path(), timeout=10)) as database, database:
        database.executescript(_SCHEMA)
        yield database


@contextmanager
def _ignoring_faults() -> Iterator[None]:
    try:
        yield
    except OSError, sqlite3.OperationalError:  # busy, full or read-only
        pass
    except sqlite3.DatabaseError, zlib.error:  # damaged
        with suppress(OSError):
            _path().unlink()

"""Versioned SQLite files, which survive a kill, a full disk and several writers at once."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..errors import TopicScopeError
from ..files import home

_WAIT_FOR_OTHER_WRITERS = 60
_PRIMARY_CODE = 0xFF  # SQLite's extended result codes hold the kind of failure in their lowest byte
_ADVICE = {
    sqlite3.SQLITE_FULL: "Free some space on the disk",
    sqlite3.SQLITE_BUSY: "Close the other program that has the file open",
    sqlite3.SQLITE_READONLY: "Give yourself permission to write the file and its folder",
    sqlite3.SQLITE_CANTOPEN: "Check that it is a file, and that you may read and write it and its folder",
}


@dataclass(frozen=True)
class Database:
    """One file in the home folder."""

    file_name: str
    migrations: Sequence[Sequence[str]]
    """The statements that lead from each version to the next. Released ones are never changed."""

    @property
    def path(self) -> Path:
        return home() / self.file_name

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent view, whatever is written meanwhile."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: on disk when the block ends, or not at all."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        path = self.path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            connection = sqlite3.connect(path, timeout=_WAIT_FOR_OTHER_WRITERS, isolation_level=None)
            with closing(connection):
                connection.row_factory = sqlite3.Row
                connection.execute("PRAGMA foreign_keys = ON")
                # A deleted upload may be unpublished work: its text must not linger in the file.
                connection.execute("PRAGMA secure_delete = ON")
                self._migrate(connection)
                connection.execute(begin)
                yield connection
                connection.execute("COMMIT")
        except (sqlite3.DatabaseError, OSError) as error:
            raise self._failure(error) from error

    def damaged(self, cause: object) -> TopicScopeError:
        """The failure to raise when the file's content makes no sense."""
        return TopicScopeError(
            f"{self.path} is damaged or cut short ({cause}). Put back a copy from a backup. Or rename the "
            f"file to keep it, and TopicScope starts a new one with no {self.path.stem}; "
            "the command `.recover` of the sqlite3 program may rescue some from the old one."
        )

    def _failure(self, error: Exception) -> TopicScopeError:
        code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return self.damaged(error)
        advice = _ADVICE.get(code, "Check that the disk has room and that the folder can be written")
        return TopicScopeError(
            f"Could not use {self.path}: {error}. What was saved before is untouched. {advice}, then try again."
        )

    def _migrate(self, connection: sqlite3.Connection) -> None:
        if self._version(connection) == len(self.migrations):
            return
        connection.execute("PRAGMA auto_vacuum = FULL")
        connection.execute("BEGIN IMMEDIATE")
        # Another process may have migrated while this one waited for the lock.
        for statements in self.migrations[self._version(connection) :]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(self.migrations)}")
        connection.execute("COMMIT")

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self.migrations):
            raise TopicScopeError(f"{self.path} was written by a newer TopicScope. Upgrade to open it.")
        return version

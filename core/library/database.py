"""Versioned SQLite files, which survive a kill, a full disk and several writers at once."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..errors import TopicScopeError
from ..files import home

_WAIT_FOR_OTHER_WRITERS = 60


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
            raise TopicScopeError(
                f"Could not use {path}: {error}. What was saved before is untouched. "
                "Check that the disk has room and that the folder can be written, then try again."
            ) from error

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

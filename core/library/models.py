"""Trained models, how each did in training, and which of them is in use."""

import json
import logging
from collections.abc import Callable
from functools import cache
from typing import Any

from ..errors import TopicScopeError
from ..summary.model import Model
from .database import Database

_DATABASE = Database(
    "models.sqlite",
    [
        [
            "CREATE TABLE models (name TEXT PRIMARY KEY, model TEXT NOT NULL, in_use INTEGER NOT NULL DEFAULT 0)"
        ],
        ["ALTER TABLE models ADD COLUMN scores TEXT"],
    ],
)


def save_model(model: Model, scores: object = None) -> bool:
    """Whether it was saved: a model of the same name is never replaced. `scores` are stored as JSON."""
    with _DATABASE.writing() as database:
        row = (model.name, json.dumps(model.to_dict()), json.dumps(scores))
        insert = "INSERT OR IGNORE INTO models (name, model, scores) VALUES (?, ?, ?)"
        return database.execute(insert, row).rowcount > 0


def model_names() -> list[str]:
    """Newest first."""
    with _DATABASE.reading() as database:
        return [name for (name,) in database.execute("SELECT name FROM models ORDER BY rowid DESC")]


def find_model(name: str) -> tuple[Model, Any]:
    """A model and the scores that were saved with it, or None for them."""
    with _DATABASE.reading() as database:
        row = database.execute("SELECT model, scores FROM models WHERE name = ?", (name,)).fetchone()
    if row is None:
        raise _unknown(name)
    return Model.from_dict(_parsed(row["model"])), _parsed(row["scores"] or "null")


def delete_model(name: str) -> None:
    """If it was in use, the shipped model takes over."""
    with _DATABASE.writing() as database:
        if not database.execute("DELETE FROM models WHERE name = ?", (name,)).rowcount:
            raise _unknown(name)


def choose_model(name: str | None) -> None:
    """Use a trained model from now on, or with None go back to the shipped one."""
    with _DATABASE.writing() as database:
        if (
            name is not None
            and not database.execute("SELECT 1 FROM models WHERE name = ?", (name,)).fetchone()
        ):
            raise _unknown(name)
        database.execute("UPDATE models SET in_use = name IS ?", (name,))


@cache
def _log_once(message: str) -> None:
    logging.getLogger(__name__).warning(message)


def chosen_model(warn: Callable[[str], object] = _log_once) -> Model | None:
    """The trained model in use, if any. Maps do not need one, so a failure to read it is only a warning."""
    if not _DATABASE.path.exists():
        return None
    try:
        with _DATABASE.reading() as database:
            row = database.execute("SELECT model FROM models WHERE in_use").fetchone()
        return row and Model.from_dict(_parsed(row["model"]))
    except TopicScopeError as error:
        warn(f"No trained model is used. {error}")
        return None


def _parsed(stored: str) -> Any:
    try:
        return json.loads(stored)
    except ValueError as error:
        raise _DATABASE.damaged("a model in it cannot be read") from error


def _unknown(name: str) -> TopicScopeError:
    return TopicScopeError(f"No trained model named “{name}” is saved. `topicscope models list` names them.")

"""Trained models, and which of them is in use."""

import json

from ..errors import TopicScopeError
from ..summary.model import Model
from .database import Database

_DATABASE = Database(
    "models.sqlite",
    [["CREATE TABLE models (name TEXT PRIMARY KEY, model TEXT NOT NULL, in_use INTEGER NOT NULL DEFAULT 0)"]],
)


def save_model(model: Model) -> bool:
    """Whether it was saved: a model of the same name is never replaced."""
    with _DATABASE.writing() as database:
        row = (model.name, json.dumps(model.to_dict()))
        return database.execute("INSERT OR IGNORE INTO models (name, model) VALUES (?, ?)", row).rowcount > 0


def list_models() -> list[Model]:
    """Newest first."""
    with _DATABASE.reading() as database:
        rows = database.execute("SELECT model FROM models ORDER BY rowid DESC").fetchall()
    return [Model.from_dict(json.loads(model)) for (model,) in rows]


def choose_model(name: str | None) -> None:
    """Use a trained model from now on, or with None go back to the shipped one."""
    with _DATABASE.writing() as database:
        if (
            name is not None
            and not database.execute("SELECT 1 FROM models WHERE name = ?", (name,)).fetchone()
        ):
            raise TopicScopeError(f"No model named “{name}” is saved. Train one first.")
        database.execute("UPDATE models SET in_use = name IS ?", (name,))


def chosen_model() -> Model | None:
    """The trained model in use, if any."""
    if not _DATABASE.path.exists():
        return None
    with _DATABASE.reading() as database:
        row = database.execute("SELECT model FROM models WHERE in_use").fetchone()
    return row and Model.from_dict(json.loads(row["model"]))

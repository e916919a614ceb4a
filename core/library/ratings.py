"""Annotators' blind ratings of suggested topics, and the precision that they give each method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..errors import TopicScopeError
from .database import Database

_DATABASE = Database(
    "ratings.sqlite",
    [
        [
            """CREATE TABLE ratings (
                annotator TEXT NOT NULL, paper TEXT NOT NULL, background TEXT NOT NULL,
                topic TEXT NOT NULL, method TEXT NOT NULL, relevant INTEGER NOT NULL,
                saved TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
                PRIMARY KEY (annotator, paper, background, topic, method)
            )"""
        ]
    ],
)


@dataclass(frozen=True)
class Sheet:
    """One annotator's ratings for one paper against one kind of background."""

    annotator: str
    paper: str
    """A hash of its content: the text itself may be unpublished."""
    background: str


@dataclass(frozen=True)
class Precision:
    background: str
    method: str
    precision: float
    suggestions: int
    papers: int


def save_rating(sheet: Sheet, topic: str, methods: Sequence[str], relevant: bool | None) -> None:
    """Credit a verdict to each method that suggested the topic. None takes the verdict back."""
    if not sheet.annotator.strip():
        raise TopicScopeError("Ratings are kept under a name. Enter yours first.")
    place = (*_key(sheet), topic)
    with _DATABASE.writing() as connection:
        connection.execute(
            "DELETE FROM ratings WHERE annotator = ? AND paper = ? AND background = ? AND topic = ?", place
        )
        if relevant is not None:
            connection.executemany(
                "INSERT INTO ratings (annotator, paper, background, topic, method, relevant) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                [(*place, method, relevant) for method in methods],
            )


def saved_ratings(sheet: Sheet) -> Mapping[str, bool]:
    """Whether each rated topic is relevant."""
    with _DATABASE.reading() as connection:
        rows = connection.execute(
            "SELECT topic, relevant FROM ratings WHERE annotator = ? AND paper = ? AND background = ?",
            _key(sheet),
        )
        return {topic: bool(relevant) for topic, relevant in rows}


def rated_precision() -> list[Precision]:
    """The share of each method's rated suggestions that most annotators found relevant. A tie counts half."""
    with _DATABASE.reading() as connection:
        rows = connection.execute(
            """SELECT background, method, avg(verdict), count(*), count(DISTINCT paper) FROM (
                SELECT background, method, paper, ((avg(relevant) > 0.5) + (avg(relevant) >= 0.5)) / 2.0 AS verdict
                FROM ratings GROUP BY background, method, paper, topic
            ) GROUP BY background, method ORDER BY background, avg(verdict) DESC, method"""
        )
        return [Precision(*row) for row in rows]


def _key(sheet: Sheet) -> tuple[str, str, str]:
    return " ".join(sheet.annotator.casefold().split()), sheet.paper, sheet.background

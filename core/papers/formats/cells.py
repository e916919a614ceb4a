"""What a column holds, judged by a sample of its filled cells."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from statistics import mean, median

from ..records import DOI
from ..work_types import stated_type
from ..years import year_of

Cells = Sequence[str]

ABSTRACT_LENGTH = 120
_SHORTEST_PROSE = 40
_LONGEST_TITLE = 300
_MOST = 0.7
# Chinese and Japanese have no spaces, and about two characters to a word.
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\W\d_][\w'’-]*")
_SENTENCE_BREAK = re.compile(r"[^\W\d_A-Z]{2}[.!] +[A-ZÀ-ÝА-Я]|。.")
_INITIAL = re.compile(r"\b[A-Z]\.|\b[A-Z]{1,2}(?:[,;]|$)|\bet al\b")


def usual_length(cells: Cells) -> float:
    """The median length, with a Chinese or Japanese character counted as the three letters that it is worth."""
    return (
        median(len(cell) if cell.isascii() else len(re.sub("[\u3040-\u9fff]", "...", cell)) for cell in cells)
        if cells
        else 0
    )


def are_prose(cells: Cells) -> bool:
    """Whether the cells are running text, and not names, codes, keywords or verdicts."""
    words = [word for cell in cells for word in cell.split()[1:50]]
    running = sum(word[0].isalpha() and not word[0].isupper() and word[-1] != ";" for word in words)
    return usual_length(cells) >= _SHORTEST_PROSE and (
        running > 0.4 * len(words) or _mostly(cells, lambda cell: "。" in cell or _is_in_capitals(cell))
    )


def are_titles(cells: Cells) -> bool:
    """Whether the cells are different phrases of a few words each."""
    return _are_distinct(cells) and not are_names(cells) and _mostly(cells, _is_title, share=0.5)


def are_names(cells: Cells) -> bool:
    """Whether the cells are lists of people."""

    def is_list_of_names(cell: str) -> bool:
        words = [word for word in _WORD.findall(cell) if word not in ("and", "et", "al")]
        capitalised = sum(not word[0].islower() for word in words)
        names = 1 + len(re.findall(r"[,;|&，；、]| and ", cell))
        marked = bool(_INITIAL.search(cell)) or len(words) <= 2.5 * names
        return bool(words) and capitalised >= _MOST * len(words) and len(words) <= 4 * names and marked

    return _mostly(cells, is_list_of_names)


def are_bare_years(cells: Cells) -> bool:
    """Whether the cells are years beyond doubt. Numbers that count up by one may be ids."""
    years = [int(cell[:4]) for cell in cells if re.fullmatch(r"(?:19|20)\d\d(?:\.0)?", cell)]
    counts_up = len(years) > 5 and years == list(range(years[0], years[0] + len(years)))
    return len(years) > 0.9 * len(cells) and max(years) <= date.today().year + 1 and not counts_up


def shared_words(cells: Cells, texts: Cells) -> float:
    """The mean share of a cell's longer words that are in its row's text. It is high for titles."""
    shares = []
    for cell, text in zip(cells, map(str.lower, texts), strict=True):
        stems = [word[:5] for word in _WORD.findall(cell.lower()) if len(word) > 3 or not word.isascii()]
        if stems and text:
            shares.append(sum(stem in text for stem in stems) / len(stems))
    return mean(shares) if shares else 0


def can_be(field: str, cells: Cells) -> bool:
    """Whether filled cells look like the values of a field."""
    return bool(cells) and field in _TESTS and _TESTS[field](cells)


def _is_title(cell: str) -> bool:
    is_list = cell.count(";") > 1 or cell.count(",") > max(1, cell.count(" ") / 3)
    is_phrase = len(_WORD.findall(cell)) >= 3 and (" " in cell or not cell.isascii())
    return is_phrase and len(cell) <= _LONGEST_TITLE and not is_list and not _SENTENCE_BREAK.search(cell)


def _is_in_capitals(cell: str) -> bool:
    return cell.isupper() and " THE " in cell and len(cell) > ABSTRACT_LENGTH


def _are_distinct(cells: Cells) -> bool:
    return len(set(cells)) >= 0.5 * len(cells) + (len(cells) > 1) / 2


def _mostly(cells: Cells, test: Callable[[str], object], share: float = _MOST) -> bool:
    return bool(cells) and sum(bool(test(cell)) for cell in cells) >= share * len(cells)


_TESTS: dict[str, Callable[[Cells], bool]] = {
    "title": are_titles,
    "abstract": are_prose,
    "year": lambda cells: _mostly(cells, lambda cell: len(cell) < 60 and year_of(cell), share=0.5),
    "authors": are_names,
    "venue": lambda cells: _mostly(
        cells, lambda cell: _WORD.search(cell) and "://" not in cell and len(cell) < 250
    ),
    "doi": lambda cells: _mostly(cells, lambda cell: DOI.search(cell) and len(cell.split()) <= 2),
    "url": lambda cells: _mostly(cells, lambda cell: cell.startswith(("http://", "https://"))),
    "citations": lambda cells: _mostly(cells, lambda cell: re.fullmatch(r"[\d,. ]{1,9}", cell)),
    "type": lambda cells: _mostly(cells, lambda cell: len(cell) < 100 and stated_type(cell), share=0.3),
    "retracted": lambda cells: _mostly(
        cells, lambda cell: cell.lower() in ("yes", "no", "true", "false", "1", "0")
    ),
    "id": lambda cells: len(set(cells)) == len(cells) and _mostly(cells, lambda cell: len(cell.split()) <= 3),
}

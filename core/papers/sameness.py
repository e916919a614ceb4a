"""Whether two records that share a DOI or a title are different papers all the same.

A supplement's DOI covers all its abstracts, and different people write under one title. A duplicate that is
missed counts twice, but a wrong merge loses a paper, so records are kept apart in doubt.
"""

import re
import unicodedata

from .language_names import language_of
from .paper import Paper

# Words that say what kind of piece it is, and nothing of which piece.
_GENERIC_WORDS = frozenset(
    """a about abstract abstracts acknowledgment acknowledgments acknowledgement an and annual announcement
    article author authors available back board book books brief call chair chairs chapter chief co comment
    commentary comments committee committees conclusion conclusions conference contents correction
    correspondence corrigendum cover discussion editor editorial editors erratum for foreword from front
    general guest highlights in index information introduction invited issue keynote letter letters list
    matter meeting message news no not note notes notice of on organizing our page paper papers poster
    preface president proceedings program re readers reply report research response retraction review
    reviewers reviews s section session special summary table talk the this title to untitled view welcome
    workshop""".split()  # noqa: SIM905
)
_ASCII_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) not in "+#")
_NOT_LETTERS = re.compile(r"[^\w+#]+|_")
_WORD = re.compile(r"[\u3040-\u9fff]{1,3}|[^\W_]+")
_NUMERAL = re.compile(r"\d+|[ivx]{1,4}")
_SAME_TEXT = 0.6
"""The share of the shorter text's words that two versions of one text have in common."""
_FEWEST_WORDS = 6


def differ_despite_doi(one: Paper, other: Paper) -> bool:
    """Whether the records' own words outweigh their common DOI."""
    abstracts, authors = _same_abstract(one, other), _same_authors(one, other)
    if letters(one.title) == letters(other.title) or not (one.title and other.title):
        is_telling = min(len(telling_words(one.title)), len(telling_words(other.title))) > 1
        return abstracts is False and not (authors or (is_telling and authors is None))
    if abstracts is False or (authors is False and not _extends(one.title, other.title)):
        return True
    if _extends(one.title, other.title):
        return False
    words, other_words = telling_words(one.title), telling_words(other.title)
    if any(map(_NUMERAL.fullmatch, words - other_words)) and any(
        map(_NUMERAL.fullmatch, other_words - words)
    ):
        return True  # Parts of a series.
    translated = "[" in one.title[0] + other.title[0] or language_of(one.title) != language_of(other.title)
    reworded = _overlap(words, other_words) >= _SAME_TEXT
    return not ((abstracts and (authors or reworded or translated)) or (authors and (reworded or translated)))


def differ_despite_title(one: Paper, other: Paper) -> bool:
    """Whether the abstracts or the authors differ, and the other of the two does not agree."""
    verdicts = (_same_abstract(one, other), _same_authors(one, other))
    return False in verdicts and True not in verdicts


def telling_words(text: str) -> set[str]:
    """A text's words without accents, other than those that any title might have."""
    if not text.isascii():
        text = "".join(
            letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
        )
    return set(_WORD.findall(text.lower())) - _GENERIC_WORDS


def family_names(author: str) -> frozenset[bytes]:
    """The words that may be an author's family name, however the name is written."""
    words = _WORD.findall(author.partition(",")[0].replace(" et al", ""))
    spelt_out = [word for word in words if not word.isupper()] or [word for word in words if len(word) > 2]
    return frozenset(map(letters, spelt_out or words[:1]))


def letters(text: str) -> bytes:
    """The text without case, accents, spaces or punctuation."""
    if not text.isascii():
        text = _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return text.encode(errors="ignore").lower().translate(None, _ASCII_PUNCTUATION)


def _extends(title: str, other: str) -> bool:
    """Whether one title is the other with a subtitle or a remark."""
    shorter, longer = sorted((telling_words(title), telling_words(other)), key=len)
    return bool(shorter) and shorter <= longer


def _same_abstract(one: Paper, other: Paper) -> bool | None:
    """None where there is no telling: an abstract is missing or very short, or one may be a translation."""
    if not (one.abstract and other.abstract):
        return None
    if one.abstract == other.abstract:
        return True
    words = [
        {word for word in telling_words(paper.abstract) if len(word) > 3 or not word.isascii()}
        for paper in (one, other)
    ]
    if min(map(len, words)) < _FEWEST_WORDS or language_of(one.abstract) != language_of(other.abstract):
        return None
    return _overlap(*words) >= _SAME_TEXT


def _same_authors(one: Paper, other: Paper) -> bool | None:
    """Whether either's first author is among the other's authors, or None if one names nobody."""
    if not (one.authors and other.authors):
        return None
    pairs = [(one.authors[0], name) for name in other.authors] + [
        (other.authors[0], name) for name in one.authors
    ]
    return any(_same_person(*pair) for pair in pairs)


def _same_person(name: str, other: str) -> bool:
    """Whether two names share a family name, and their given names could be the same."""
    family, other_family = family_names(name), family_names(other)
    if not (family & other_family) or not (family <= other_family or other_family <= family):
        return False
    shared = family & other_family
    given, other_given = (
        {
            letters(word)[:1]
            for word in _WORD.findall(one.replace(" et al", ""))
            if letters(word) not in shared
        }
        for one in (name, other)
    )
    return not (given and other_given) or bool(given & other_given)


def _overlap(words: set[str], others: set[str]) -> float:
    return len(words & others) / max(1, min(len(words), len(others)))

"""Boolean search of the papers of one collection."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from ..errors import TopicScopeError
from ..text.words import singular

Mask = NDArray[np.bool_]

MAX_SEARCH_LENGTH = 4000
_MAX_DEPTH = 20
_QUOTES = str.maketrans("“”„«»", '"""""')
_TOKEN = re.compile(r'"[^"]*"?|[()]|(?<![^\s(])-(?=[^\W\d]|["(])|[^\s()"]+')
_OPERATORS = {"and": "AND", "&": "AND", "or": "OR", "|": "OR", "not": "NOT", "-": "NOT"}
_FIELD_TAG = re.compile(r"\[[\w/: ]+\]|\b(?:TITLE-ABS-KEY|TITLE-ABS|TS ?=) ?(?=\()")
_ACCENTS = re.compile("[\u0300-\u036f]")
_FOREIGN = re.compile(r"[^\x00-\x7f]+")
_FOREIGN_SIGNS = re.compile(r"[^\w]")
_FIRST_UNSPACED_SCRIPT = "\u0e00"  # Thai, Chinese and Japanese put no spaces between words


def _folding(kept: bytes) -> bytes:
    is_kept = [byte > 127 or chr(byte).isalnum() or byte in kept for byte in range(256)]
    return bytes(byte if is_kept[byte] else 32 for byte in range(256)).lower()


_TEXT_FOLDING, _TERM_FOLDING = _folding(b""), _folding(b"*?")


@dataclass(frozen=True)
class Search:
    """A term, or an operator with its operands."""

    operator: str
    operands: tuple[Search, ...] = ()
    term: str = ""

    def run(self, find: Callable[[str], Mask]) -> Mask:
        """The papers that match, given a way to find those with one term."""
        if self.operator == "TERM":
            return find(self.term)
        found = [operand.run(find) for operand in self.operands]
        if self.operator == "NOT":
            return ~found[0]
        return reduce(np.logical_and if self.operator == "AND" else np.logical_or, found)


def parse_search(text: str) -> Search:
    """Words, "phrases", AND, OR, NOT, brackets, and the wildcards * and ?. AND binds before OR.

    >>> [part.operator for part in parse_search('cost* or "quality of life" not mice').operands]
    ['TERM', 'AND']
    """
    if len(text) > MAX_SEARCH_LENGTH:
        raise TopicScopeError(
            f"The search has {len(text):,} characters; the limit is {MAX_SEARCH_LENGTH:,}. Shorten it."
        )
    tokens = _TOKEN.findall(_FIELD_TAG.sub(" ", text.translate(_QUOTES)))
    tokens = [_OPERATORS.get(token.lower(), token) for token in tokens]
    if any(token.count('"') == 1 for token in tokens):
        raise _malformed(text, "a quotation mark is not closed")
    stack = [token for token in reversed(tokens) if token in "()" or folded(token).strip()]
    search = _any_of(stack, text, depth=0)
    if stack:
        raise _malformed(text, "a bracket closes that was not opened")
    return search


def _any_of(stack: list[str], text: str, depth: int) -> Search:
    alternatives = [[_operand(stack, text, depth)]]
    while stack and stack[-1] != ")":
        if stack[-1] in ("AND", "OR") and stack.pop() == "OR":
            alternatives.append([])
        alternatives[-1].append(_operand(stack, text, depth))
    return _joined("OR", [_joined("AND", required) for required in alternatives])


def _operand(stack: list[str], text: str, depth: int) -> Search:
    if depth > _MAX_DEPTH:
        raise _malformed(text, f"it is nested more than {_MAX_DEPTH} deep")
    if not stack or stack[-1] in ("AND", "OR", ")"):
        raise _malformed(text, "a word is missing " + (f"before {stack[-1]}" if stack else "at its end"))
    token = stack.pop()
    if token == "NOT":
        return Search("NOT", (_operand(stack, text, depth + 1),))
    if token != "(":
        return Search("TERM", term=token)
    inside = _any_of(stack, text, depth + 1)
    if not stack:
        raise _malformed(text, "a bracket is not closed")
    stack.pop()
    return inside


def _joined(operator: str, operands: list[Search]) -> Search:
    return operands[0] if len(operands) == 1 else Search(operator, tuple(operands))


def _malformed(text: str, cause: str) -> TopicScopeError:
    shown = text if len(text) <= 80 else text[:79] + "…"
    return TopicScopeError(f"The search “{shown}” cannot be read: {cause}. Correct it.")


def folded(text: str, folding: bytes = _TEXT_FOLDING) -> bytes:
    """In lower case, without accents, and with a space for each sign and at both ends."""
    if not text.isascii():
        text = _FOREIGN.sub(_fold_foreign, text)
    return f" {text} ".encode(errors="replace").translate(folding)


def _fold_foreign(run: re.Match[str]) -> str:
    return _FOREIGN_SIGNS.sub(" ", _ACCENTS.sub("", unicodedata.normalize("NFKD", run[0])).casefold())


class SearchableTexts:
    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = [folded(text) for text in texts]
        self.find = lru_cache(maxsize=500)(self._find)

    def _find(self, term: str) -> Mask:
        """The texts with a word or phrase, in the singular or the plural."""
        piece, pattern = _pattern(term)
        # Looking for a plain piece first is many times quicker than the pattern.
        return np.array([piece in text and pattern.search(text) is not None for text in self._texts], bool)


def _pattern(term: str) -> tuple[bytes, re.Pattern[bytes]]:
    """The longest piece that every match contains, and the pattern of the matches."""
    words = folded(term.rstrip("?"), _TERM_FOLDING).decode().split()
    pieces, patterns = [], []
    for word in words:
        if "*" in word or "?" in word:
            pieces += re.split("[*?]", word)
            # Atomic, so that a word with many stars cannot take exponential time.
            *starred, last = re.sub(r"\?+", lambda run: f"[^ ]{{0,{len(run[0])}}}", word).split("*")
            middle = "".join(f"(?>[^ ]*?{part})" for part in starred[1:] if part)
            patterns.append(f"{starred[0]}{middle}[^ ]*{last}" if starred else last)
        else:
            forms = _forms(word)
            stem = next(
                word[:end]
                for end in range(len(word), -1, -1)
                if all(form.startswith(word[:end]) for form in forms)
            )
            pieces.append(stem)
            patterns.append(f"{stem}(?:{'|'.join(form[len(stem) :] for form in forms)})")
    edge = "" if max("".join(words), default="") >= _FIRST_UNSPACED_SCRIPT else " "
    return max(pieces, key=len, default="").encode(), re.compile((edge + " +".join(patterns) + edge).encode())


def _forms(word: str) -> list[str]:
    base = singular(word)
    plurals = (base + "s", base + "es", base[:-1] + "ies", base[:-2] + "es")
    is_short = len(base) < 3  # "A" must not find "as"
    return sorted({word, base, *(plural for plural in plurals if singular(plural) == base and not is_short)})

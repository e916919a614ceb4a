"""What a person typed, as terms that no service can mistake for its own syntax."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from ...errors import TopicScopeError

MAX_QUERY_LENGTH = 400
Years = tuple[int | None, int | None]

_OPERATORS = ("AND", "OR", "NOT")
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0966-\u0e7f])+"  # \w leaves out accents and vowel signs
_WORD = rf"{_LETTERS}(?:[-'.]{_LETTERS})*(?:[+#]+(?!\w))?"
_TOKEN = re.compile(rf'"[^"]*"|[()]|(?<!\S)-(?=[^\W\d]|")|{_WORD}')
_TYPOGRAPHY = str.maketrans("“”„«»‘’‐‑–", '"""""\'\'---')
# Services require every word, so these would only turn a question into a narrower search.
_FILLERS = re.compile(
    r"(?:[Ww]h(?:at|ich|y|en|ere|o)(?:'s)?|[Hh]ow|[Ii]s|[Aa]re|[Dd]o(?:es)?|[Cc]an|[Tt]he|[Aa]n"
    r"|of|in|on|for|to|with|by|from|about|and|or|not|vs|versus)"
)


@dataclass(frozen=True)
class Query:
    """A well-formed Boolean expression: words, phrases, AND, OR, NOT (meaning "and not") and brackets."""

    parts: tuple[str, ...]

    def render(self, term: Callable[[str], str] = str, and_: str = "AND", not_: str = "NOT") -> str:
        """Write it for a service, which gets each word or quoted phrase through `term`."""
        syntax = {"AND": and_, "OR": "OR", "NOT": not_, "(": "(", ")": ")"}
        written = (syntax[part] if part in syntax else term(part) for part in self.parts)
        return " ".join(filter(None, written)).replace("( ", "(").replace(" )", ")")

    @property
    def is_boolean(self) -> bool:
        return "OR" in self.parts or "NOT" in self.parts


def parse_query(text: str) -> Query:
    """Keep quotes, and operators in capitals with their brackets. Other punctuation separates words.

    >>> parse_query('What is "deep learning", really?').render()
    '"deep learning" AND really'
    >>> parse_query("(cat OR dog) food -fish").render()
    '(cat OR dog) AND food NOT fish'
    """
    if len(text) > MAX_QUERY_LENGTH:
        raise TopicScopeError(
            f"The query has {len(text):,} characters; the limit is {MAX_QUERY_LENGTH}. Use a few key words."
        )
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY))
    tokens = [tidy for token in tokens if (tidy := _tidy(token))]
    if "OR" not in tokens and "NOT" not in tokens:
        tokens = [token for token in tokens if token not in ("(", ")")]
    meaningful = [token for token in tokens if not _FILLERS.fullmatch(token)]
    parts = _expression(meaningful[::-1]) or _expression(tokens[::-1])
    if not parts:
        raise TopicScopeError(
            "The query has no words to search for. Type a subject, such as feature selection."
        )
    return Query(tuple(parts))


def quoted(term: str) -> str:
    """In quotes, unless it is one plain word."""
    return term if term.isalnum() or term.startswith('"') else f'"{term}"'


def _tidy(token: str) -> str:
    if token.startswith('"'):
        words = re.findall(_WORD, token)
        return f'"{" ".join(words)}"' if words else ""
    return "NOT" if token == "-" else token


def _expression(stack: list[str], nested: bool = False) -> list[str]:
    """Take tokens off the stack, dropping stray operators and closing open brackets."""
    groups: list[list[list[str]]] = []  # all required; each holds alternatives
    excluded: list[str] = []
    operator = "AND"
    while stack and not ((token := stack.pop()) == ")" and nested):
        if token in _OPERATORS:
            operator = token
        elif token != ")" and (operand := _bracketed(_expression(stack, True)) if token == "(" else [token]):
            if operator == "NOT":
                excluded += ["NOT", *operand]
            elif operator == "OR" and groups:
                groups[-1].append(operand)
            else:
                groups.append([operand])
            operator = "AND"
    # Services disagree on whether AND or OR binds first, so alternatives always get brackets.
    required = [_joined(group, "OR") for group in groups]
    if len(required) > 1 or excluded:
        required = [
            _bracketed(part) if len(group) > 1 else part for part, group in zip(required, groups, strict=True)
        ]
    return _joined(required, "AND") + excluded if required else []


def _joined(operands: list[list[str]], operator: str) -> list[str]:
    return [part for operand in operands for part in (operator, *operand)][1:]


def _bracketed(parts: list[str]) -> list[str]:
    return ["(", *parts, ")"] if len(parts) > 1 else parts

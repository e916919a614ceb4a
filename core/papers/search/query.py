"""What a person typed, as terms that no service can mistake for its own syntax."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from ...errors import TopicScopeError

MAX_QUERY_LENGTH = 400

_OPERATORS = ("AND", "OR", "NOT")
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0966-\u0e7f])+"  # \w leaves out accents and vowel signs
_WORD = rf"{_LETTERS}(?:[-'.]{_LETTERS})*(?:[+#]+(?!\w))?"
_TOKEN = re.compile(rf'"[^"]*"|[()]|(?<!\S)-(?=[^\W\d]|")|{_WORD}')
_TYPOGRAPHY = str.maketrans("“”„«»‘’‐‑–", '"""""\'\'---')
_LINKING_WORDS = ("of", "in", "on", "for", "to", "with", "by", "from", "about", "and", "the", "an")
# Services require every word, so these would only turn a question into a narrower search.
_FILLERS = re.compile(
    r"[Ww]h(?:at|ich|y|en|ere|o)(?:'s)?|[Hh]ow|[Ii]s|[Aa]re|[Dd]o(?:es)?|[Cc]an|The|An|or|not|vs|versus|"
    + "|".join(_LINKING_WORDS)
)


@dataclass(frozen=True)
class Query:
    """A well-formed Boolean expression: terms, AND, OR, NOT (meaning "and not") and brackets.

    A term is a word, a quoted phrase, or words with linking words between them, as in: theory of mind.
    """

    parts: tuple[str, ...]

    def render(self, term: Callable[[str], str] = str, and_: str = "AND", not_: str = "NOT") -> str:
        """Write it for a service, which gets each term through `term`."""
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
    >>> parse_query("What is the theory of mind?").parts
    ('theory of mind',)
    """
    if len(text) > MAX_QUERY_LENGTH:
        raise TopicScopeError(
            f"The query has {len(text):,} characters; the limit is {MAX_QUERY_LENGTH}. Use a few key words."
        )
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY))
    tokens = [tidy for token in tokens if (tidy := _tidy(token))]
    if "OR" not in tokens and "NOT" not in tokens:
        tokens = [token for token in tokens if token not in ("(", ")")]
    parts = _expression(_terms(tokens)[::-1]) or _expression(tokens[::-1])
    if not parts:
        raise TopicScopeError(
            "The query has no words to search for. Type a subject, such as feature selection."
        )
    return Query(tuple(parts))


def is_linked(term: str) -> bool:
    """Whether a term is several words without quotes."""
    return " " in term and not term.startswith('"')


def in_field(field: str, term: str) -> str:
    """A term for a service that takes each word with a field's name, and has no use for linking words.

    >>> in_field("all", "theory of mind"), in_field("all", "COVID-19")
    ('(all:theory AND all:mind)', 'all:"COVID-19"')
    """
    if is_linked(term):
        words = (in_field(field, word) for word in term.split() if word not in _LINKING_WORDS)
        return f"({' AND '.join(words)})"
    return f"{field}:{term}" if term.isalnum() or term.startswith('"') else f'{field}:"{term}"'


def _terms(tokens: list[str]) -> list[str]:
    """Drop the fillers, except linking words between two plain words: a ranking rewards the whole phrase."""
    # In "forest OR grassland in Europe", the last two words are not one of the alternatives.
    linking = {"of"} if "OR" in tokens or "NOT" in tokens else set(_LINKING_WORDS)
    terms: list[str] = []
    between: list[str] = []
    for token in tokens:
        if _FILLERS.fullmatch(token):
            between.append(token)
            continue
        is_link = between and set(between) <= linking
        if is_link and terms and _is_plain(terms[-1]) and _is_plain(token):
            token = " ".join([terms.pop(), *between, token])
        terms.append(token)
        between = []
    return terms


def _is_plain(token: str) -> bool:
    return token not in _OPERATORS and token[0] not in '"()'


def _tidy(token: str) -> str:
    if token.startswith('"'):
        words = re.findall(_WORD, token)
        return f'"{" ".join(words)}"' if words else ""
    return "NOT" if token == "-" else token


def _expression(stack: list[str], nested: bool = False) -> list[str]:
    """Take tokens off the stack, dropping surplus operators and closing open brackets."""
    groups: list[list[list[str]]] = []  # all required; each holds alternatives
    excluded: list[list[str]] = []
    operator = "AND"
    while stack and not ((token := stack.pop()) == ")" and nested):
        if token in _OPERATORS:
            operator = token
        elif token != ")" and (operand := _bracketed(_expression(stack, True)) if token == "(" else [token]):
            if operator == "NOT":
                excluded.append(operand)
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
    # arXiv would read "a NOT b NOT c" as "a NOT (b NOT c)".
    unwanted = _bracketed(_joined(excluded, "OR")) if len(excluded) > 1 else _joined(excluded, "OR")
    return _joined(required, "AND") + (["NOT", *unwanted] if unwanted else []) if required else []


def _joined(operands: list[list[str]], operator: str) -> list[str]:
    return [part for operand in operands for part in (operator, *operand)][1:]


def _bracketed(parts: list[str]) -> list[str]:
    return ["(", *parts, ")"] if len(parts) > 1 else parts

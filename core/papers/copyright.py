"""Publishers' copyright notices, as opposed to abstracts that speak of copyright or count "(a), (b), (c)"."""

import re

_HINTS = ("©", "opyright", "COPYRIGHT", "(C) ", "(c) ", "ights reserved", "ublished by", "FROM ")
_YEAR = r"(?:19|20)\d\d\b"
_START = re.compile(
    rf"""[(\[]?Psyc(?:INFO|Info)\ Database\ Record|(?:Crown\ )?Copyright\ ?:?\ ?(?:©|\([cC]\))|(?<!\w)©|©\ ?{_YEAR}
    |(?:\([cC]\)|\[copyright\])\ {_YEAR}|\[(?:ABSTRACT\ )?FROM\ (?:AUTHOR|PUBLISHER)\]
    |(?:^|(?<=[.!?)\]]\ )|(?<=[.!?]))(?:
        \(?(?:Crown\ )?(?:Copyright|COPYRIGHT),?\ {_YEAR}|Copyright\ of\ .{{3,150}}\ is\ the\ property\ of
        |\([cC]\)\ (?:The\ Author|RSNA)|This\ article\ is\ protected\ by\ copyright
        |All\ rights\ reserved(?!\ (?!by|to|for|under)[a-z])
        |Published\ by\ (?:Elsevier|Oxford|Wiley|John\ Wiley|Springer|BMJ|Wolters|AIP))""",
    re.VERBOSE,
)
_DATABASE_NOTICE = re.compile(r" ?\(Psyc(?:INFO|Info) Database Record[^.]{0,50}reserved\)\.?")
_LEGAL_PHRASE = re.compile(
    r"(?i)\blicen[cs]e[de]?\b|rights? (?:are )?reserved|\bpermi(?:ssion|tted)\b|open.access article|published by"
    r"|government (?:work|employee)|public domain|on behalf of|is the property of|protected by copyright"
    r"|copyright applies|moral rights"
    r"|creative ?commons|commercial (?:re-?)?use|may be abridged|no warranty|users (?:may|should)|author\(s\)"
)
# The lower-case words in the names of publishers and societies.
_NAME_WORDS = re.compile(
    r"\b(?:the|authors?|and|for|der|und|des|für|von|van|part|trading|its|their|www\S+|http\S+)\b"
)
_ORDINARY_WORD = re.compile(r"(?<![\w./@'’-])[a-z]{3,}\b")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?:\s+(?=[A-Z(\[©])|(?=[A-Z][a-z]+:? [a-z]|[A-Z]\w{3,}: ))|(?<=reserved) (?=[A-Z])"
)
_LONGEST_NOTICE = 700
_MOST_ORDINARY_WORDS = 2


def without_notice(text: str) -> str:
    """The part of a plain abstract that is not a copyright notice.

    >>> without_notice("Bees dance. © 2020 Hive Ltd. All rights reserved.")
    'Bees dance.'
    >>> without_notice("We study how the © symbol is used.")
    'We study how the © symbol is used.'
    """
    if "(Psyc" in text:  # It may stand between an abstract and its translation.
        text = _DATABASE_NOTICE.sub("", text)
    if text.startswith(("©", "Copyright ©")):
        text = text[_notice_end(text, 0) :]
    tail = text[-_LONGEST_NOTICE:]
    if not any(hint in tail for hint in _HINTS):
        return text
    for start in _START.finditer(text, len(text) - len(tail)):
        if (end := _notice_end(text, start.start())) > start.start():
            return f"{text[: start.start()].rstrip(' (')} {without_notice(text[end:].lstrip('. '))}".strip()
    return text


def _notice_end(text: str, start: int) -> int:
    """Where the notice that may begin at `start` ends, which is `start` if it is no notice."""
    before = text[:start].rstrip(" (")
    ends = [end.end() for end in _SENTENCE_END.finditer(text, start + 1, start + _LONGEST_NOTICE)]
    first = text[start : ends[0] if ends else None]
    is_credit = text[start - 1 : start] == "(" and not _ordinary_words(first)  # As under a photograph.
    if not is_credit and before[-1:] not in '.!?)]"”' and not _ends_an_unfinished_sentence(before, first):
        return start
    position = start
    for end in (*ends, len(text)):
        if not _is_legal(text[position:end], opens_text=not before and position > start):
            break
        position = end
    return position


def _ends_an_unfinished_sentence(before: str, sentence: str) -> bool:
    """Some abstracts lack their last full stop. A mark within a sentence is otherwise part of it."""
    if sentence.lower().startswith("(c)") and "(b)" in before.lower():
        return False
    names_a_holder = bool(re.search(rf"{_YEAR}.*[A-Z]|[A-Z].*{_YEAR}|^\[|^Copyright", sentence))
    return bool(_LEGAL_PHRASE.search(sentence)) or (names_a_holder and not _ordinary_words(sentence))


def _is_legal(sentence: str, opens_text: bool) -> bool:
    """Whether a sentence is made of names or legal phrases. After an opening notice the abstract is due."""
    allowed = 0 if opens_text else _MOST_ORDINARY_WORDS
    return bool(_LEGAL_PHRASE.search(sentence)) or _ordinary_words(sentence) <= allowed


def _ordinary_words(sentence: str) -> int:
    return len(_ORDINARY_WORD.findall(_NAME_WORDS.sub("", sentence)))

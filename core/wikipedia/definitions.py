"""An article's first sentence."""

import re

_LONGEST = 500
# A line of prose: not a list item, a note on other uses, or what is left of a table.
_PARAGRAPH = re.compile(r"^[ \t]*[^\s*#:;|!{}=].*(?:\n[a-z(].*)*", re.MULTILINE)
_BRACKET = re.compile(r" ?\(([^()]*)\)")
# What remains in a bracket of "pronounced {{IPA|…}};" or "Greek: {{lang-el|…}},".
_LEFTOVER = re.compile(r"^(?:\s*(?:or|and|from|pronounced|[\w /]+:)?\s*(?:[,;]|$))+\s*|[\s,;]+$")
_SPACE_BEFORE_MARK = re.compile(r" (?=[,;.](?: |$))|,(?: ?,)*(?= ?[,;])")
_FULL_STOP = re.compile(r"""[.!?]["”]?(?= ["“(]?[^\Wa-z]|$)""")
_ABBREVIATION = re.compile(
    r"(?:\b[A-Z]|\.[A-Za-z]|\b(?:Dr|Mr|Mrs|Ms|St|Mt|Jr|Sr|Prof|Rev|Gen|Lt|Col|No|Inc|Co|Ltd|Bros|Op|lit|c|ca|v|vs|al|approx))$"
)


def first_sentence(prose: str) -> str:
    """The sentence that opens the first paragraph, or "" where there is none near the top.

    >>> first_sentence("Alan M. Turing (; 1912–1954) was a mathematician. He was born in London.")
    'Alan M. Turing (1912–1954) was a mathematician.'
    """
    for paragraph in _PARAGRAPH.finditer(prose, 0, 6 * _LONGEST):
        text = _BRACKET.sub(_tidy_bracket, " ".join(paragraph[0][: 2 * _LONGEST].split()))
        sentence = _up_to_full_stop(_SPACE_BEFORE_MARK.sub("", text))
        if sentence.count(" ") >= 2 and (sentence[-1] in '.!?:"”' or len(sentence) > 60):
            return sentence if len(sentence) <= _LONGEST else sentence[:_LONGEST].rpartition(" ")[0] + "…"
    return ""


def _tidy_bracket(bracket: re.Match[str]) -> str:
    content = _LEFTOVER.sub("", bracket[1]).strip()
    return f"{bracket[0].partition('(')[0]}({content})" if content else ""


def _up_to_full_stop(text: str) -> str:
    for stop in _FULL_STOP.finditer(text):
        before = text[: stop.start()]
        if before.count("(") <= before.count(")") and not _ABBREVIATION.search(before[-8:]):
            return text[: stop.end()]
    return text

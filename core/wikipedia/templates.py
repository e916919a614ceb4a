"""What can be known of templates without their definitions."""

import re

_DEEPEST_NESTING = 40
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_INSIDE = r"[^{}]*(?:(?:\{(?!\{)|\}(?!\}))[^{}]*)*"
_INNERMOST = re.compile(r"\{\{(?:\{[^{}]*\}|" + _INSIDE + r")\}\}")  # a {{{parameter}}} or a template
_SIGNS = {
    "ndash": "–",
    "mdash": "—",
    "snd": " – ",
    "spaced ndash": " – ",
    "nbsp": " ",
    "'": "’",
    "=": "=",
    "pi": "π",
}
_WRAPPERS = r"nowrap|nobr|math|mvar|var|em|strong|smallcaps|sub|sup|abbr|nihongo|(?:lang|transl)\|[\w-]+"
# The few templates that stand for words of the sentence around them.
_INLINE = re.compile(
    rf"\{{\{{(?i:(?P<sign>{'|'.join(_SIGNS)})"
    rf"|(?:{_WRAPPERS})\|(?:1=)?(?P<words>(?:[^{{}}|\[]|\[\[[^{{}}\[\]]*\]\])*)(?:\|[^{{}}]*)?"
    r"|(?:convert|cvt)\|(?P<measure>[\d.,]+(?:\|(?:to|and|-|–)\|[\d.,]+)?\|[^{}|]+)[^{}]*"
    r"|chem2?\|(?P<formula>[^{}=]*))\}\}"
)
_DISAMBIGUATION = re.compile(
    r"\{\{\s*(?:template:)?(?:disambig|disamb|dab|dbig|hndis|geodis|numberdis|mathdab|hndis-cleanup"
    r"|letter-numbercombdisambig"
    r"|(?!italic|about|redirect|other|r )(?:[\w-]+[ _]){0,4}disambiguation(?:[ _]cleanup)?)"
    r"\s*[|}]",
    re.IGNORECASE,
)
_HIDDEN = re.compile(
    r"\{\{\s*(?:template:)?(?:hidden[ _]?cat(?:egory)?\s*[|}]|monthly[ _]clean[ _-]?up[ _]category"
    r"|tracking[ _]?cat(?:egory)?\s*[|}](?![^{}]*hidden\s*=\s*no)"
    r"|(?:wikipedia|maintenance)[ _]category\s*\|[^{}]*hidden\s*=\s*(?:y|true|1))",
    re.IGNORECASE,
)
_CATEGORY_REDIRECT = re.compile(
    r"\{\{\s*cat(?:egory)?[ _]?redirect\s*\|\s*(?:1\s*=)?([^{}|]+)", re.IGNORECASE
)


def without_comments(wikitext: str) -> str:
    return _COMMENT.sub("", wikitext)


def without_templates(wikitext: str) -> str:
    """Remove templates from the inside out.

    >>> without_templates("{{Infobox|a={{b}}}}It is {{convert|5|km|mi}} {{nowrap|long}}.")
    'It is 5 km long.'
    """
    for _ in range(_DEEPEST_NESTING):
        wikitext, removed = _INNERMOST.subn("", _INLINE.sub(_inline_words, wikitext))
        if not removed:
            break
    return wikitext


def marks_disambiguation(wikitext: str) -> bool:
    return _has_mark(wikitext, "__DISAMBIG__", _DISAMBIGUATION)


def marks_hidden(wikitext: str) -> bool:
    return _has_mark(wikitext, "__HIDDENCAT__", _HIDDEN)


def category_redirect(wikitext: str) -> str:
    """The category that a category has moved to, or "". Wikipedia says so with a template."""
    found = _CATEGORY_REDIRECT.search(without_comments(wikitext))
    return found[1].strip() if found else ""


def _has_mark(wikitext: str, switch: str, template: re.Pattern[str]) -> bool:
    def is_in(text: str) -> bool:
        return switch in text or template.search(text) is not None

    return is_in(wikitext) and is_in(without_comments(wikitext))


def _inline_words(template: re.Match[str]) -> str:
    if template["sign"]:
        return _SIGNS.get(template["sign"].lower(), "")
    if template["measure"]:
        return template["measure"].replace("|", " ")
    return template["words"] or (template["formula"] or "").replace("|", "")

"""Text as databases deliver it, made plain."""

import html.entities
import re
import unicodedata

lazy from ftfy import fix_encoding

from .copyright import without_notice
from .latex import with_accents, without_styles

_BLOCKS = (
    "abstract|abstracttext|blockquote|body|br|break|dd|div|dl|dt|h[1-6]|hr|html|label|li|list|list-item"
    "|ol|p|para|sec|section|simple-para|table|tbody|td|th|thead|title|tr|ul"
)
_INLINE = (
    "a|alternatives|b|bi|big|bold|cite|code|disp-formula|em|emph|emphasis|ext-link|font|formula|graphic|i|inf"
    "|inline-formula|inline-graphic|ital|italic|italics|math|mfenced|mfrac|mi|mmultiscripts|mn|mo|monospace"
    "|mover|mpadded|mprescripts|mroot|mrow|mspace|msqrt|mstyle|msub|msubsup|msup|mtable|mtd|mtext|mtr|munder"
    "|munderover|named-content|none|sc|scp|semantics|small|span|strong|styled-content|sub|subscript|sup"
    "|superscript|tex|tex-math|tt|u|underline|uri|xref|copyrightinformation|e1|email|img|it|urlref"
)
# Only known names with well-formed attributes are tags, so "a<b and c>d" and "List<T>" stay.
TAG = re.compile(
    rf"""</?(?:(?P<block>(?:\w+:)?(?:{_BLOCKS}))|{_INLINE}|(?:jats|mml|ce|ns\d|m|o):[\w-]+)
    (?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']+))*\s*/?>""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_SHOWN = re.compile(
    r"<((?:mml:)?annotation(?:-xml)?)\b[^<>]*>[^<]*</\1>|<!--[^<>]*-->|<!\[CDATA\[|\]\]>(?=\s*(?:<|$))"
    r"|<<ETX>>"
    r"|<(?:jats:)?tex-math[^<>]*>\s*\\documentclass[^<]*|<(?:jats:)?title>\s*abstract\s*</(?:jats:)?title>",
    re.IGNORECASE,
)
ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,30});")
# A terminal's escape sequences, control characters, and marks that hide or reorder text.
_INVISIBLE = re.compile(
    r"\x1b\][^\x07\x1b]{0,200}(?:\x07|\x1b\\)|\x1b\[[0-9;?]*[A-Za-z]"
    "|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff\ufffe\uffff]"
)
_ODD_BREAK = re.compile("\r\n?|[\x0b\x0c\x1c-\x1f\x85]")
# UTF-8 that passed through a Windows encoding, as "naÃ¯ve" has. It spares other text the slow repair.
_GARBLED = re.compile("[Â-ÅÎÏ][\x80-\xbfŒ-˜–-™]|â[€ˆ‰]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")

_NO_ABSTRACT = re.compile(
    r"\W*(?:(?:no|without) (?:abstract|summary)(?: is)?(?: available| provided| found)?"
    r"(?: for this (?:article|item|paper|record))?|(?:abstract )?(?:is )?(?:not available|unavailable)"
    r"|this (?:article|paper) (?:has no|does not have an) abstract|abstract|n/?a|nan|null|none|)\W*",
    re.IGNORECASE,
)
# "Abstract Meaning Representation is" and "Abstract interpretation is" start with no heading.
_HEADING = re.compile(
    r"ABSTRACT\b[\s:.—–-]*|Abstract(?:\s*[:.—–]\s*|\s+-\s+|(?=[A-Z])|\s+(?=[A-Z][a-z]*,? [a-z\d]|[A-Z]\w+:"
    r"|(?i:background|introduction|objectives?|aims?|purpose|context|motivation)\b|(?:The|An?|In|We)\b))"
)


def printable(text: str) -> str:
    """The text without control characters, other than tabs and line feeds."""
    return text if text.isprintable() else _ODD_BREAK.sub("\n", _INVISIBLE.sub("", text))


def plain_text(text: str) -> str:
    """Text on one line, without HTML, MathML, JATS, entities, or LaTeX's accents and styles.

    >>> plain_text("CO<sub>2</sub> &amp; <i>E. coli</i>\\n(p<0.05)")
    'CO2 & E. coli (p<0.05)'
    """
    if "&" in text:
        text = ENTITY.sub(_character, text)
    if "<" in text:
        text = TAG.sub(lambda tag: " " if tag["block"] else "", _NOT_SHOWN.sub("", text))
    if "\\" in text:
        text = without_styles(with_accents(text))
    if not text.isascii():
        if _GARBLED.search(text):
            text = fix_encoding(text)
        text = unicodedata.normalize("NFC", _LIGATURE.sub(_letters, text))
    if not text.isprintable():
        return " ".join(_INVISIBLE.sub("", text).split())
    return " ".join(text.split()) if "  " in text else text.strip()


def plain_abstract(text: str) -> str:
    """Plain text without the heading, the copyright notice, or a stand-in for a missing abstract.

    >>> plain_abstract("Abstract: Bees dance. © 2020 Elsevier Ltd."), plain_abstract("[No abstract available]")
    ('Bees dance.', '')
    """
    text = plain_text(text)
    if heading := _HEADING.match(text):
        text = text[heading.end() :]
    text = without_notice(text)
    return "" if len(text) < 60 and _NO_ABSTRACT.fullmatch(text) else text


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    known = name.startswith("#") or f"{name};" in html.entities.html5
    return html.unescape(f"&{name};") if known else entity[0].replace("&amp;", "&")


def _letters(ligature: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", ligature[0])

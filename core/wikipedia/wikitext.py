"""The prose of a page with its links, and what its markup says about it."""

import html
import re
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from .pages import ENGLISH, Site
from .templates import without_comments, without_templates

_OTHER_NAMESPACES = frozenset({
    "talk", "user", "user talk", "wikipedia", "wp", "project", "template", "help", "portal", "draft",
    "special", "media", "mediawiki", "module", "category", "file", "image", "wikt", "wiktionary", "commons",
    "meta", "wikisource", "wikibooks", "wikiquote", "wikiversity", "wikispecies", "wikidata", "doi", "arxiv",
    "b", "c", "d", "m", "n", "q", "s", "v", "w",
})  # fmt: skip
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z-]+)?|simple")
_NOT_PROSE = re.compile(
    r"<(ref|references|math|chem|ce|gallery|imagemap|timeline|score|graph|mapframe|syntaxhighlight|source|pre"
    r"|nowiki|includeonly|templatedata|hiero|table)\b(?:[^<>]*/>|[^<>]*>([^<]*(?:<(?!/\1\b)[^<]*)*)</\1\s*>)",
    re.IGNORECASE,
)
_PLAIN_FORMULA = re.compile(r"[\w ()+=,.-]{1,20}")
_TABLE_BORDER = re.compile(r"\n[ :]*(\{\||\|\})")
# A table that a template opened leaves its rows behind when templates are removed.
_HEADING_OR_ROW = re.compile(r"\n(?:=[^\n]*=[ \t]*(?=\n)|[|!][^\n]*)")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*\s?((?:[^\[\]\n]|\[\[[^\[\]\n]*\]\])*)\]")
_ADDRESS = re.compile(r"https?://[^\s\[\]<>|]+")
_LINE_BREAK = re.compile(r"</?(?:br|p|div|li|blockquote)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>\n]*)?/?>")
_EMPHASIS = re.compile(r"'''*")
_SWITCH = re.compile(r"__[A-Z_]+__")
_ENTITY = re.compile(r"&#?\w+;")
_LINK = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]]*))?\]\]([a-z]*)")


class Prose(NamedTuple):
    """Plain text, in which `text[starts[i]:ends[i]]` links to `targets[i]`, a title as it was typed."""

    text: str
    targets: list[str]
    starts: list[int]
    ends: list[int]
    categories: list[str]
    """As they were typed, without their namespace."""


def parse(wikitext: str, site: Site = ENGLISH) -> Prose:
    """Leave out templates, references, tables, files, headings and comments. List items keep their bullets.

    >>> prose = parse("{{Infobox|a=[[b]]}}'''Oaks''' are [[tree]]s.<ref>Flora</ref>[[Category:Plants]]")
    >>> prose.text, prose.targets, prose.text[prose.starts[0] : prose.ends[0]], prose.categories
    ('Oaks are trees.', ['tree'], 'trees', ['Plants'])
    """
    category_link, file_link = _namespace_links(site.category, site.file)
    text = without_templates(_NOT_PROSE.sub(_plain_formula, without_comments(wikitext)))
    categories = [name for name in category_link.findall(text) if name.strip()]
    text = _without_tables(f"\n{file_link.sub('', category_link.sub('', text))}\n")
    if text.isspace():
        return Prose("", [], [], [], categories)
    text = _LINE_BREAK.sub("\n", _EXTERNAL_LINK.sub(r"\1", text))
    for markup in (_HEADING_OR_ROW, _ADDRESS, _TAG, _EMPHASIS, _SWITCH):
        text = markup.sub("", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _with_links(text.strip(), categories, site)


@cache
def _namespace_links(category: str, file: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    # A caption can hold links, and brackets within those.
    caption = r"[^\[\]]*(?:(?:\[\[[^\[\]]*\]\]|\[[^\[\]]*\])[^\[\]]*)*"
    return (
        re.compile(rf"\[\[ *(?i:category|{re.escape(category)}) *:([^\[\]|\n]*)(?:\|[^\[\]]*)?\]\]"),
        re.compile(rf"\[\[ *(?i:file|image|{re.escape(file)}) *:{caption}\]\]"),
    )


def _plain_formula(element: re.Match[str]) -> str:
    """Short formulas, such as "n" or "f(x)", stay in the sentence. Other markup goes."""
    content = element[2] or ""
    return content if element[1] == "math" and _PLAIN_FORMULA.fullmatch(content) else ""


def _without_tables(text: str) -> str:
    first, *rest = _TABLE_BORDER.split(text)
    kept, depth = [first], 0
    for border, following in zip(rest[::2], rest[1::2], strict=True):
        depth = depth + 1 if border == "{|" else max(depth - 1, 0)
        if not depth:
            kept.append(following)
    return "\n".join(kept)


def _with_links(text: str, categories: list[str], site: Site) -> Prose:
    parts = _LINK.split(text)
    targets = parts[1::4]
    pieces = [""] * (2 * len(targets) + 1)
    pieces[::2] = parts[::4]
    pieces[1::2] = [
        (label or target) + trail
        for target, label, trail in zip(targets, parts[2::4], parts[3::4], strict=True)
    ]
    elsewhere = [i for i, target in enumerate(targets) if ":" in target and _leads_elsewhere(target, site)]
    for link in elsewhere:
        pieces[2 * link + 1] = parts[4 * link + 2] or ""
    borders = list(accumulate(map(len, pieces)))
    starts, ends = borders[:-1:2], borders[1::2]
    for link in reversed(elsewhere):
        del targets[link], starts[link], ends[link]
    return Prose("".join(pieces), targets, starts, ends, categories)


def _leads_elsewhere(target: str, site: Site) -> bool:
    """Whether a link goes to another namespace or another wiki."""
    prefix, colon, _ = target.lstrip(": ").partition(":")
    name = prefix.strip().lower()
    return bool(
        colon and (name in _OTHER_NAMESPACES or name in site.other_namespaces or _LANGUAGE.fullmatch(prefix))
    )

"""Copies of the science sample that share no titles with it, and are as template-heavy as real Wikipedia.

Each copy has the sample's pages under a different substitution of letters, so it brings as many new titles,
words and anchors as the sample has. In each article, prose gives way to templates and references from a
real dump, until they have the share of the text that they have there.
"""

import bz2
import random
import re
import string
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from topicscope.core.wikipedia.dump import page_batches, parse_pages, read_pages
from topicscope.core.wikipedia.pages import CATEGORY, ENGLISH, Page
from topicscope.core.wikipedia.parallel import in_processes

_PAGES_PER_STREAM = 100
_HEAD = "<mediawiki>\n<siteinfo><sitename>Wikipedia</sitename><dbname>enwiki</dbname></siteinfo>\n"
_PAGE = """  <page>
    <title>{title}</title>
    <ns>{namespace}</ns>
    <id>{id}</id>{redirect}
    <revision>
      <id>{id}</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="{size}" xml:space="preserve">{text}</text>
      <sha1 />
    </revision>
  </page>
"""
_TEMPLATE_OR_REFERENCE = re.compile(
    r"<ref\b[^<>]*/>|<ref\b.*?</ref>|\{\{(?:[^{}]|\{\{(?:[^{}]|\{\{[^{}]*\}\})*\}\})*\}\}", re.DOTALL
)
# Words that must stay as they are for the markup to mean the same.
_MARKUP = ("Category:", "File:", "Image:", "<ref", "</ref", "<math", "</math", "&nbsp;", "&ndash;", "[http")


def generate(sample: Sequence[Path], real_dump: Path, copies: int, folder: Path) -> list[Path]:
    """One multistream file for each copy. Those already in `folder` are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"generated{copy}.xml.bz2" for copy in range(1, copies + 1)]
    for copy, path in enumerate(paths, 1):
        if not path.exists():
            batches = (batch for part in sample for batch in page_batches(part))
            with path.with_suffix(".part").open("wb") as file:
                file.write(bz2.compress(_HEAD.encode()))
                file.writelines(in_processes(partial(_copied_streams, copy, real_dump), batches))
                file.write(bz2.compress(b"</mediawiki>\n"))
            path.with_suffix(".part").replace(path)
    return paths


@cache
def templates_of(real_dump: Path) -> tuple[list[str], float]:
    """The templates and references in a dump's articles, and their share of its wikitext."""
    texts = [page.text for page in read_pages(real_dump) if not page.redirect]
    templates = [template for text in texts for template in _TEMPLATE_OR_REFERENCE.findall(text)]
    usable = [template for template in templates if not re.search("disambig|geodis", template, re.IGNORECASE)]
    return usable, sum(map(len, templates)) / sum(map(len, texts))


def _copied_streams(copy: int, real_dump: Path, batch: bytes) -> bytes:
    pages = list(_copied_pages(parse_pages(batch, ENGLISH, real_dump), copy, *templates_of(real_dump)))
    starts = range(0, len(pages), _PAGES_PER_STREAM)
    return b"".join(
        bz2.compress("".join(pages[start : start + _PAGES_PER_STREAM]).encode()) for start in starts
    )


def _copied_pages(pages: list[Page], copy: int, templates: list[str], share: float) -> Iterator[str]:
    letters = "".join(random.Random(copy).sample(string.ascii_lowercase, 26))
    table = bytes.maketrans(string.ascii_letters.encode(), (letters + letters.upper()).encode())
    restored = [(word.encode().translate(table), word.encode()) for word in _MARKUP]

    def substituted(text: str) -> str:
        changed = text.encode().translate(table)
        for word, original in restored if ":" in text or "<" in text else ():
            changed = changed.replace(word, original)
        return changed.decode()

    for page in pages:
        text = substituted(page.text)
        if len(text) > 500:
            text = _with_templates(text, templates, share, random.Random(page.id * 100 + copy))
        yield _PAGE.format(
            title=escape(substituted(page.title)),
            namespace=14 if page.title.startswith(CATEGORY) else 0,
            id=copy * 10_000_000 + page.id,
            redirect=f"\n    <redirect title={quoteattr(substituted(page.redirect))} />"
            if page.redirect
            else "",
            size=len(text),
            text=escape(text),
        )


def _with_templates(text: str, templates: list[str], share: float, chance: random.Random) -> str:
    """As long as before, with the same categories."""
    prose, mark, categories = text.partition(f"[[{CATEGORY}")
    sentences = prose[: int(len(prose) * (1 - share))].split(". ")
    room = len(prose) * share
    while room > 0:
        template = chance.choice(templates)
        sentences[chance.randrange(len(sentences))] += template
        room -= len(template)
    return f"{'. '.join(sentences)}\n{mark}{categories}"

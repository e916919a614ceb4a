"""The example's wiki, as a MediaWiki XML dump and as a provider."""

from collections.abc import Iterator
from functools import cache
from xml.sax.saxutils import escape, quoteattr

from ..wikipedia.assemble import encyclopedia_of
from ..wikipedia.index import LocalIndex
from ..wikipedia.pages import Page
from .source_files import read_entries

_NAME = "the example wiki (model-written)"
_HEAD = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>TopicScope example (model-written)</sitename>
    <dbname>examplewiki</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
"""
_PAGE = """  <page>
    <title>{title}</title>
    <ns>{namespace}</ns>
    <id>{number}</id>{redirect}
    <revision>
      <id>{number}</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="{size}" xml:space="preserve">{text}</text>
    </revision>
  </page>
"""
_NAMESPACES = {"Template": 10, "Category": 14}


def example_dump() -> bytes:
    """MediaWiki XML, which `topicscope index build` and MediaWiki's own importer both read."""
    pages = (
        _PAGE.format(
            title=escape(page.title),
            namespace=_NAMESPACES.get(page.title.partition(":")[0], 0),
            number=number,
            redirect=f"\n    <redirect title={quoteattr(page.redirect)} />" if page.redirect else "",
            size=len(page.text.encode()),
            text=escape(page.text),
        )
        for number, page in enumerate(_pages(), 1)
    )
    return "".join([_HEAD, *pages, "</mediawiki>\n"]).encode()


@cache
def example_provider() -> LocalIndex:
    """The wiki indexed in memory, by the code that indexes Wikipedia."""
    pages = [page for page in _pages() if not page.title.startswith("Template:")]
    return LocalIndex(_NAME, encyclopedia_of(pages))


def _pages() -> Iterator[Page]:
    for entry in read_entries("wiki.txt"):
        title = entry.fields[0]
        categories = "".join(f"\n[[Category:{category}]]" for category in entry.listed(1))
        yield Page(title, f"{entry.text}\n{categories}".strip())
        for redirect in entry.listed(2):
            yield Page(redirect, f"#REDIRECT [[{title}]]", title)

"""Small dumps written for the tests."""

import bz2
from dataclasses import fields
from xml.sax.saxutils import escape, quoteattr

from topicscope.core.text.tokens import tokenize
from topicscope.core.wikipedia.pages import Page

FOREST = [
    Page("Tree", "A '''tree''' is a tall [[plant]]. It has [[leaf|leaves]].[[Category:Trees]][[Category:To check]]"),
    Page("Plant", "A '''plant''' is a living thing. A [[tree]] is one, says the [[WHO]].[[Category:Life]]"),
    Page("Leaf", "A leaf grows on [[trees]] or any plant.[[Category:Old trees]]"),
    Page("Tree (graph theory)", "A '''tree''' is a graph. Ask one who knows a [[decision tree]]."),
    Page("Decision tree", "A decision tree is a [[Tree (graph theory)|tree]] of tests, with a [[root]]."),
    Page("World Health Organization", "An agency of the people who heal. See [[Nowhere|tree]]."),
    Page("Root", "'''Root''' may be:\n* [[Plant#Root|Plant root]], near a [[leaf]]\n{{Disambiguation}}"),
    Page("Trees", redirect="Arbre"),
    Page("Arbre", redirect="Tree#PageIds"),
    Page("WHO", redirect="World Health Organization"),
    Page("Loop", redirect="Noose"),
    Page("Noose", redirect="Loop"),
    Page("Category:Trees", "Of [[tree]]s.[[Category:Life]]"),
    Page("Category:Old trees", "{{Category redirect|Trees}}"),
    Page("Category:To check", "{{Hidden category}}"),
]  # fmt: skip


def xml_parts(pages, database="testwiki", category="Category"):
    """The head, each page and the end of a dump. Pages are numbered from 1."""
    names = f'<namespaces><namespace key="14">{category}</namespace></namespaces>'
    parts = [f"<mediawiki><siteinfo><sitename>Test</sitename><dbname>{database}</dbname>{names}</siteinfo>"]
    for number, page in enumerate(pages, 1):
        namespace = {category: 14, "Talk": 1}.get(page.title.partition(":")[0], 0)
        redirect = f"<redirect title={quoteattr(page.redirect)}/>" if page.redirect else ""
        parts.append(
            f"<page><title>{escape(page.title)}</title><ns>{namespace}</ns><id>{number}</id>{redirect}"
            f"<revision><id>9000</id><text>{escape(page.text)}</text></revision></page>\n"
        )
    return [part.encode() for part in (*parts, "</mediawiki>\n")]


def multistream(pages, **site):
    return b"".join(map(bz2.compress, xml_parts(pages, **site)))


def write_dump(path, pages=FOREST, **site):
    path.write_bytes(multistream(pages, **site))
    return path


def contents(tables):
    """All that an encyclopedia holds, without the order in which its labels are stored."""
    pages = range(tables.page_count)
    columns = [
        field.name for field in fields(tables) if field.name not in ("article_count", "labels", "label_end")
    ]
    return {
        "labels": (tables.article_count, tables.titles(pages), tables.definitions(pages)),
        **{name: getattr(tables, name).tolist() for name in columns},
    }


def phrase_id(tables, phrase):
    tokens = tokenize([phrase])
    found = tables.find_phrases(tokens)
    return found.phrase[found.length == len(tokens.key)]

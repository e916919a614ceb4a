"""XML exports. Each record is parsed on its own and without the file's DTD.

So a damaged record spoils no other, and no entity is ever looked up or expanded.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree, html

from ..choices import ReadingChoices
from ..fields import Record, translated
from ..reading import UnreadableFile
from .parsed import Parsed, PlacedRecord
from .table_records import Table


class _Schema(NamedTuple):
    format: str
    sign: str
    element: str
    paths: dict[str, str]
    """An XPath for each field. Without any, a record's children are read by their names."""


_SCHEMAS = (
    _Schema(
        "PubMed XML",
        r"<Pubmed(?:Book)?Article[\s>]",
        "PubmedArticle|PubmedBookArticle",
        {
            "id": "*/PMID",
            "title": "*/Article/ArticleTitle | */ArticleTitle | */Book[not(../ArticleTitle)]/BookTitle"
            " | */Article[not(string(ArticleTitle))]/VernacularTitle",
            "abstract": "*/Article/Abstract/AbstractText | */Abstract/AbstractText"
            " | *[not(Article/Abstract)]/OtherAbstract[1]/AbstractText",
            "year": "*/Article/Journal/JournalIssue/PubDate/* | */Book/PubDate/*",
            "authors": "*/Article/AuthorList/Author | */AuthorList/Author",
            "venue": "*/Article/Journal/Title | */Book/BookTitle",
            "doi": "*/ArticleIdList/ArticleId[@IdType='doi'] | */Article/ELocationID[@EIdType='doi']",
            "type": "*/Article/PublicationTypeList/*",
        },
    ),
    _Schema(
        "EndNote XML",
        r"<titles>",
        "record",
        {
            "title": "titles/title",
            "abstract": "abstract",
            "year": "dates/year",
            "authors": "contributors/authors/author",
            "venue": "(titles/secondary-title | periodical/full-title)[1]",
            "doi": "electronic-resource-num",
            "type": "ref-type/@name | work-type",
            "url": "urls/related-urls/url | urls/web-urls/url",
        },
    ),
    _Schema(
        "JATS XML",
        r"<article-meta[\s>]",
        "front",
        {
            "title": "article-meta/title-group/article-title",
            "abstract": "article-meta/abstract[1]//*[self::p or self::title]",
            "year": "article-meta/pub-date/year",
            "authors": "article-meta/contrib-group/contrib/name",
            "venue": "journal-meta//journal-title",
            "type": "article-meta//subj-group[@subj-group-type='heading']/subject",
            "doi": "article-meta/article-id[@pub-id-type='doi']",
        },
    ),
    _Schema(
        "EBSCO XML",
        r"<controlInfo>",
        "rec",
        {
            "title": "(.//tig/atl)[1]",
            "abstract": ".//artinfo/ab",
            "year": ".//pubinfo/dt/@year",
            "authors": ".//aug/au",
            "venue": ".//jtl",
            "doi": ".//artinfo/ui[@type='doi']",
            "url": ".//pLink/url",
            "type": ".//artinfo/pubtype | .//artinfo/doctype",
        },
    ),
    _Schema(
        "MODS XML",
        r"<mods[\s>]",
        "mods",
        {
            "title": "titleInfo[1]/title | titleInfo[1]/subTitle",
            "abstract": "abstract",
            "year": ".//dateIssued",
            "authors": "name",
            "venue": "relatedItem[1]/titleInfo[1]/title",
            "doi": ".//identifier[@type='doi']",
            "type": "genre",
        },
    ),
    *(
        _Schema("XML", rf"<{element}[\s>]", element, {})
        for element in ("entry", "item", "record", "result", "paper", "article", "document", "doc", "row")
    ),
)
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_NAME_PARTS = (
    "LastName",
    "ForeName",
    "CollectiveName",
    "surname",
    "given-names",
    "namePart",
    "name",
    "fullName",
)


def read_xml(file: str, text: str, choices: ReadingChoices) -> Parsed:
    head = text[:200_000]
    is_page = re.search(r"(?i)<(?:!doctype )?html[\s>]", head[:1000])
    for schema in () if is_page else _SCHEMAS:
        if re.search(schema.sign, head) and re.search(rf"<(?:{schema.element})[\s>]", head):
            return Parsed(schema.format, "record", _entries(text, schema))
    # Some sites' "Excel" files are a table in HTML or in Excel's XML.
    if re.search(r"(?i)<(?:tr|row)[\s>]", head):
        page = html.document_fromstring(text.encode(), html.HTMLParser(encoding="utf-8"))
        rows = ([_text(cell) for cell in row] for row in page.iter("tr", "row"))
        return Table(file, enumerate(rows, 1)).read(
            "table in a web page" if is_page else "XML table", choices
        )
    kind = "a web page, perhaps a sign-in page" if is_page else "XML of a kind that TopicScope does not know"
    raise UnreadableFile(f"it is {kind}. Export the papers as RIS or CSV.")


def _entries(text: str, schema: _Schema) -> Iterator[PlacedRecord]:
    # Recovery lets a record use prefixes that the file declared outside it.
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True, remove_comments=True)
    paths = {field: etree.XPath(path) for field, path in schema.paths.items()}
    starts = list(re.finditer(rf"<({schema.element})(?:\s[^<>]*)?>", text))
    ends = [start.start() for start in starts[1:]] + [len(text)]
    for position, (start, end) in enumerate(zip(starts, ends, strict=True), 1):
        body, closing, _ = text[start.end() : end].rpartition(f"</{start[1]}>")
        source = _CONTROLS.sub(" ", _BARE_AMPERSAND.sub("&amp;", f"<{start[1]}>{body}{closing}"))
        element = etree.fromstring(source.encode(), parser)
        if element is None or parser.error_log.filter_from_fatals():
            yield position, "its XML is damaged"
        elif paths:
            yield position, {field: _texts(path(element), field) for field, path in paths.items()}
        else:
            yield position, _by_names(element)


def _by_names(element: Any) -> Record:
    children: dict[str, list[Any]] = {}
    for child in element.iterchildren("*"):
        children.setdefault(child.tag, []).append(child)
    record = {field: _texts(found, field) for field, found in translated(children).items()}
    # A lone element may hold all the names, as in "Li A, Roy B".
    return record | {"authors": authors[0]} if len(authors := record.get("authors", [])) == 1 else record


def _texts(found: Any, field: str) -> list[str]:
    if field == "authors":
        return [", ".join(map(_text, author.iterchildren(*_NAME_PARTS))) or _text(author) for author in found]
    return [_text(element) for element in found]


def _text(element: Any) -> str:
    if isinstance(element, str):
        return str(element)
    label = element.get("Label", "UNLABELLED")
    return ("" if label == "UNLABELLED" else f"{label}: ") + "".join(element.itertext())

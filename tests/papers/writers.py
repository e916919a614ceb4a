"""Papers written out in each format, for tests and benchmarks to read back."""

import csv
import io
import json
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from textwrap import fill
from xml.sax.saxutils import escape

from topicscope.core.papers.paper import Paper

Writer = Callable[[Sequence[Paper]], bytes]
_OFFICE = "http://schemas.openxmlformats.org"


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def workbook(*sheets: Iterable[Sequence[object]], names: Sequence[str] = (), hidden: str = "") -> bytes:
    """The least that counts as an .xlsx file."""
    numbers = range(1, len(sheets) + 1)
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n}" r:id="r{n}" state="{"hidden" if name == hidden else "visible"}"/>'
        for n, name in zip(numbers, names or [f"S{n}" for n in numbers], strict=True)
    )
    relation = f"{_OFFICE}/officeDocument/2006/relationships"
    targets = "".join(
        f'<Relationship Id="r{n}" Type="{relation}/worksheet" Target="worksheets/{n}.xml"/>' for n in numbers
    )
    main = f'<Relationship Id="r" Type="{relation}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": f"<Relationships>{main}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{relation}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{targets}</Relationships>",
    }
    for number, rows in zip(numbers, sheets, strict=True):
        body = "".join(f"<row>{''.join(map(_cell, row))}</row>" for row in rows)
        parts[f"xl/worksheets/{number}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    return zipped(parts)


def word_document(*paragraphs: str) -> bytes:
    body = "".join(f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>" for text in paragraphs)
    document = f'<w:document xmlns:w="{_OFFICE}/wordprocessingml/2006/main">{body}</w:document>'
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def pdf(*lines: tuple[int, str]) -> bytes:
    """One page, from the size and text of each line."""
    from pypdf import PdfWriter
    from pypdf.generic import DictionaryObject, NameObject, StreamObject

    writer = PdfWriter()
    page = writer.add_blank_page(600, 800)
    entries = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in entries.items()})
    page[NameObject("/Resources")] = DictionaryObject(
        {NameObject("/Font"): DictionaryObject({NameObject("/F"): font})}
    )
    stream = StreamObject()
    shown = (f"BT /F {size} Tf 40 {760 - 30 * n} Td ({text}) Tj ET " for n, (size, text) in enumerate(lines))
    stream.set_data("".join(shown).encode())
    page[NameObject("/Contents")] = stream
    content = io.BytesIO()
    writer.write(content)
    return content.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, int):
        return f"<c><v>{value}</v></c>"
    return f'<c t="inlineStr"><is><t>{escape(str(value))}</t></is></c>'


def _rows(papers: Sequence[Paper], header: str) -> list[Sequence[object]]:
    return [header.split(","), *((p.title, p.abstract, p.year or "", "Li, Ana; Roy, Ben") for p in papers)]


def _delimited(delimiter: str, header: str) -> Writer:
    def write(papers: Sequence[Paper]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(_rows(papers, header))
        return text.getvalue().encode()

    return write


def _templated(record: str, quote: Callable[[str], str] = str, around: str = "{}") -> Writer:
    return lambda papers: around.format(
        "".join(
            record.format(n=n, title=quote(p.title), abstract=quote(p.abstract), year=p.year)
            for n, p in enumerate(papers, 1)
        )
    ).encode()


def _wrapped(indent: int) -> Callable[[str], str]:
    return lambda text: fill(
        text, 80, subsequent_indent=" " * indent, break_on_hyphens=False, break_long_words=False
    )


def _json_lines(papers: Sequence[Paper]) -> bytes:
    entries = ({"id": p.id, "title": p.title, "abstract": p.abstract, "year": p.year} for p in papers)
    return "".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries).encode()


def _csl(papers: Sequence[Paper]) -> bytes:
    authors = [{"family": "Li", "given": "Ana"}, {"family": "Roy", "given": "Ben"}]
    entries = [
        {
            "id": p.id,
            "title": p.title,
            "abstract": p.abstract,
            "issued": {"date-parts": [[p.year]]},
            "author": authors,
        }
        for p in papers
    ]
    return json.dumps(entries, indent=1).encode()


WRITERS: dict[str, Writer] = {
    "JSON Lines": _json_lines,
    "CSL-JSON": _csl,
    "CSV": _delimited(",", "Title,Abstract,Year,Authors"),
    "tab-delimited": _delimited("\t", "TI,AB,PY,AU"),
    "spreadsheet": lambda papers: workbook(_rows(papers, "Article Title,Abstract,Publication Year,Authors")),
    "RIS": _templated(
        "TY  - JOUR\nAU  - Li, Ana\nAU  - Roy, Ben\nTI  - {title}\nAB  - {abstract}\nPY  - {year}\nER  - \n\n"
    ),
    "BibTeX": _templated(
        "@article{{k{n},\n author = {{Li, Ana and Roy, Ben}},\n title = {{{title}}},\n"
        " abstract = {{{abstract}}},\n year = {year}\n}}\n"
    ),
    "PubMed MEDLINE": _templated(
        "PMID- {n}\nDP  - {year} Jan\nTI  - {title}\nAB  - {abstract}\nFAU - Li, Ana\nFAU - Roy, Ben\n\n",
        _wrapped(6),
    ),
    "Web of Science tagged": _templated(
        "PT J\nAU Li, Ana\n   Roy, Ben\nTI {title}\nAB {abstract}\nPY {year}\nER\n\n",
        _wrapped(3),
        "FN Web of Science\nVR 1.0\n{}EF\n",
    ),
    "EndNote tagged": _templated(
        "%0 Journal Article\n%A Li, Ana\n%A Roy, Ben\n%T {title}\n%D {year}\n%X {abstract}\n\n"
    ),
    "PubMed XML": _templated(
        "<PubmedArticle><MedlineCitation><PMID>{n}</PMID><Article><Journal><JournalIssue><PubDate><Year>{year}"
        "</Year></PubDate></JournalIssue></Journal><ArticleTitle>{title}</ArticleTitle><Abstract><AbstractText>"
        "{abstract}</AbstractText></Abstract><AuthorList><Author><LastName>Li</LastName><ForeName>Ana</ForeName>"
        "</Author><Author><LastName>Roy</LastName><ForeName>Ben</ForeName></Author></AuthorList></Article>"
        "</MedlineCitation></PubmedArticle>\n",
        escape,
        '<?xml version="1.0"?>\n<PubmedArticleSet>\n{}</PubmedArticleSet>',
    ),
    "EndNote XML": _templated(
        "<record><contributors><authors><author>Li, Ana</author><author>Roy, Ben</author></authors></contributors>"
        "<titles><title><style>{title}</style></title></titles><dates><year>{year}</year></dates>"
        "<abstract>{abstract}</abstract></record>",
        escape,
        "<xml><records>{}</records></xml>",
    ),
}

"""The review's draft as a Word file, with numbered citations and a reference list."""

import io
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph
from PIL import Image

from ..analysis.marks import Marks
from ..papers.paper import Paper
from ..summary.topic_map import TopicMap
from .addresses import paper_address
from .citations import reference, with_full_stop
from .escaping import one_line, spaced
from .figure import raster
from .review import Block, Citation, Review, Span

_DEEPEST_HEADING = 9
_STYLES = {"paragraph": "Normal", "label": "Normal", "quotation": "Quote", "bullet": "ListBullet"}
_FIGURE_ZOOM = 2
_FIGURE_ROOM = (Cm(16.5), Cm(17))


def to_docx(topic_map: TopicMap, size: int, marks: Marks) -> bytes:
    document = _styled_document(one_line(topic_map.provenance.name))
    # Adding before a last paragraph takes constant time, and appending does not.
    end = document.add_paragraph()
    numbers: dict[int, int] = {}
    *body, credit = Review(topic_map, size, marks).blocks()
    for block in body:
        if block.kind != "contents":
            _write(end, _style(block), block, numbers)
        elif not document.inline_shapes:  # the map takes the place of the whole list
            _add_figure(end.insert_paragraph_before(), raster(topic_map, size, zoom=_FIGURE_ZOOM))
    _write(end, "Heading1", Block("heading", ["References"]), numbers)
    for paper, number in numbers.items():
        _write(end, "Bibliography", _entry(topic_map.papers[paper], number), numbers)
    end.style = "Small Print"
    end.add_run(one_line(str(credit.content[0])))
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def _styled_document(title: str) -> Document:
    document = docx.Document()
    about, now = document.core_properties, datetime.now(UTC)
    about.title, about.author, about.comments, about.created, about.modified = title[:255], "", "", now, now
    page = document.sections[0]
    page.left_margin = page.right_margin = Cm(2.5)
    styles = document.styles
    normal, quote = styles["Normal"], styles["Quote"]
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(6), 1.05
    quote.font.italic, quote.paragraph_format.left_indent = False, Cm(0.8)
    for level, points in enumerate((16, 14, 12, 11), 1):
        heading = styles[f"Heading {level}"]
        heading.font.size, heading.paragraph_format.space_after = Pt(points), Pt(3)
    entry, small = (
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH) for name in ("Bibliography", "Small Print")
    )
    entry.base_style = small.base_style = normal
    entry.font.size, entry.paragraph_format.space_after = Pt(10), Pt(3)
    entry.paragraph_format.left_indent, entry.paragraph_format.first_line_indent = Cm(1.2), Cm(-1.2)
    small.font.size, small.paragraph_format.space_before = Pt(9), Pt(18)
    styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER).font.color.rgb = RGBColor(0x1F, 0x6F, 0x8B)
    return document


def _style(block: Block) -> str:
    if block.kind == "heading":
        return f"Heading{min(block.level, _DEEPEST_HEADING)}" if block.level else "Title"
    return _STYLES[block.kind]


def _add_figure(paragraph: Paragraph, png: bytes) -> None:
    """At 96 dots to the inch of its own size, or smaller if the page has no room for that."""
    width, height = (Inches(pixels / _FIGURE_ZOOM / 96) for pixels in Image.open(io.BytesIO(png)).size)
    scale = min(1, _FIGURE_ROOM[0] / width, _FIGURE_ROOM[1] / height)
    paragraph.add_run().add_picture(io.BytesIO(png), round(width * scale))


def _entry(paper: Paper, number: int) -> Block:
    text, venue = reference(paper)
    content: list[str | Span] = [f"[{number}]\t", text]
    if venue:
        content += [" ", Span(with_full_stop(venue), "italic")]
    if address := paper_address(paper):
        content += [" ", Span(address, address=address)]
    elif not paper.authors:  # nothing else would lead to it
        content += [f" Record {paper.id}."]
    if paper.retracted:
        content += [" ", Span("Retracted.", "bold")]
    return Block("paragraph", content)


def _write(before: Paragraph, style: str, block: Block, numbers: dict[int, int]) -> None:
    """Papers are numbered as they are first cited."""
    paragraph = before.insert_paragraph_before()
    # By id, since python-docx searches every style for each one given by name.
    paragraph.paragraph_format.element.style = style
    if block.kind == "label":
        paragraph.paragraph_format.keep_with_next = True
    for item in block.content:
        if isinstance(item, Citation):
            cited = sorted(numbers.setdefault(paper, len(numbers) + 1) for paper in item.papers)
            paragraph.add_run(f"[{', '.join(map(str, cited))}]")
        elif isinstance(item, str):
            paragraph.add_run(spaced(item, one_line))
        else:
            _add_span(paragraph, item)


def _add_span(paragraph: Paragraph, span: Span) -> None:
    run = paragraph.add_run(one_line(span.text))
    if span.style:
        setattr(run, span.style, True)
    if span.address:
        run.element.style = "Hyperlink"
        target = paragraph.part.relate_to(span.address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link = OxmlElement("w:hyperlink", {qn("r:id"): target})
        run.element.addprevious(link)
        link.append(run.element)

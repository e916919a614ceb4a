"""Papers for a reference manager, with their topics as keywords."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..analysis.marks import NO_MARKS, Marks
from ..analysis.reading_order import ReadingOrder
from ..errors import TopicScopeError
from ..graph.find_topic import find_topic
from ..papers.paper import Paper
from ..summary.summary import DEFAULT_SIZE
from ..summary.topic_map import TopicMap
from .citations import citation_keys
from .credits import small_print
from .escaping import one_line, web_address

_TEX = (
    {character: "\\" + character for character in "&%$#_"}
    # BibTeX counts braces even after a backslash, so they are written as words.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}", ">": r"\textgreater{}"}
)
_TEX_SPECIAL = re.compile(f"[{re.escape(''.join(_TEX))}]")
_INNER_CAPITAL = re.compile(r"(?<![\\\w])\w+[A-Z]\w*")
_ANY_CAPITAL = re.compile(r"(?<![\\\w])(?:\w+[A-Z]|(?<=.)[A-Z])\w*")
_LOWER_CASE_WORD = re.compile(r" [a-z]{6}")
_PROCEEDINGS = re.compile(r"\b(?:conference|symposium|workshop|congress)\b", re.IGNORECASE)


class _WorkType(NamedTuple):
    ris: str
    bibtex: str
    venue_field: str


_TYPES = {
    "article": _WorkType("JOUR", "article", "journal"),
    "conference": _WorkType("CONF", "inproceedings", "booktitle"),
    "preprint": _WorkType("UNPB", "misc", "howpublished"),
    "book": _WorkType("BOOK", "book", "publisher"),
    "chapter": _WorkType("CHAP", "incollection", "booktitle"),
    "thesis": _WorkType("THES", "phdthesis", "school"),
    "report": _WorkType("RPRT", "techreport", "institution"),
    "": _WorkType("GEN", "misc", "howpublished"),
}


class Reference(NamedTuple):
    paper: Paper
    key: str
    keywords: Sequence[str]
    note: str = ""


def _ris(references: Sequence[Reference], credit: str) -> str:
    lines: list[str] = []
    for paper, _, keywords, note in references:
        fields = [
            ("TY", _work_type(paper).ris), ("ID", paper.id), ("TI", paper.title),
            *(("AU", author) for author in paper.authors), ("PY", str(paper.year or "")),
            ("T2", paper.venue), ("M3", "Review" if paper.work_type == "review" else ""),
            ("AB", paper.abstract), ("DO", paper.doi), ("UR", _address(paper)),
            *(("KW", keyword) for keyword in keywords), ("N1", "Retracted" if paper.retracted else ""),
            # RIS has no comments, and Zotero makes a note of each N1, so only the first record has the credit.
            ("N1", note), ("N1", "" if lines else credit),
        ]  # fmt: skip
        lines += [*(f"{tag}  - {one_line(value)}" for tag, value in fields if value), "ER  - ", ""]
    return "\r\n".join(lines)


def _bibtex(references: Sequence[Reference], credit: str) -> str:
    # To BibTeX an @ starts an entry, even in a comment.
    entries = ["% " + one_line(credit).replace("@", " at ")]
    for paper, key, keywords, note in references:
        work_type = _work_type(paper)
        fields = {
            "title": _title(paper.title),
            "author": " and ".join(map(_author, paper.authors)),
            work_type.venue_field: _tex(paper.venue),
            "year": str(paper.year or ""),
            "doi": re.sub(r"[{}\\]", "", one_line(paper.doi)),
            "url": _address(paper),
            "abstract": _tex(paper.abstract),
            # Reference managers split keywords at both marks.
            "keywords": _tex(", ".join(word.replace(",", " ").replace(";", " ") for word in keywords)),
            "note": "Retracted" if paper.retracted else "",
            "annote": _tex(note),
        }
        body = "".join(f"  {name} = {{{text}}},\n" for name, text in fields.items() if text)
        entries.append(f"@{work_type.bibtex}{{{key},\n{body}}}")
    return "\n\n".join(entries) + "\n"


class ReferenceFormat(NamedTuple):
    suffix: str
    mime: str
    label: str
    writer: Callable[[Sequence[Reference], str], str]

    def write(self, papers: Sequence[Paper], keyword: str, credit: str) -> str:
        """Any papers, of no map."""
        pairs = zip(papers, citation_keys(papers), strict=True)
        return self.writer([Reference(paper, key, [keyword]) for paper, key in pairs], credit)


REFERENCE_FORMATS = {
    "ris": ReferenceFormat(".ris", "application/x-research-info-systems", "RIS", _ris),
    "bibtex": ReferenceFormat(".bib", "application/x-bibtex", "BibTeX", _bibtex),
}


def export_references(
    topic_map: TopicMap, topic_title: str, format: str, size: int = DEFAULT_SIZE, marks: Marks = NO_MARKS
) -> bytes:
    """The papers under any topic of the graph, most central first, or all papers for an empty title.

    A paper's keywords are its topics in the summary of `size` topics.
    """
    if format not in REFERENCE_FORMATS:
        raise TopicScopeError(f"A topic's papers cannot be written as {format!r}. Choose ris or bibtex.")
    graph, papers = topic_map.graph, topic_map.papers
    topics, listed = list(topic_map.summary.sequence[:size]), list(range(len(papers)))
    if topic_title:
        topic = find_topic(graph, topic_title)
        if topic is None:
            raise TopicScopeError(f"This map has no topic “{topic_title}”. Give a title as the map shows it.")
        topics, listed = list(dict.fromkeys([*topics, topic])), ReadingOrder(topic_map).ranked(topic).tolist()
    keywords: list[list[str]] = [["Starred"] if marks.is_starred(paper) else [] for paper in papers]
    for topic in topics:
        for position in graph.papers_of(topic).tolist():
            keywords[position].append(graph.topics[topic].name)
    keys = citation_keys(papers, topic_map.provenance)
    references = [
        Reference(papers[at], keys[at], keywords[at], marks.note_on_paper(papers[at])) for at in listed
    ]
    return REFERENCE_FORMATS[format].writer(references, " ".join(small_print(topic_map))).encode()


def to_ris(topic_map: TopicMap, size: int, marks: Marks) -> bytes:
    return export_references(topic_map, "", "ris", size, marks)


def to_bibtex(topic_map: TopicMap, size: int, marks: Marks) -> bytes:
    return export_references(topic_map, "", "bibtex", size, marks)


def _work_type(paper: Paper) -> _WorkType:
    """A review, or a work of unknown type, goes by its venue."""
    if paper.work_type not in ("", "review") or not (paper.venue or paper.work_type):
        return _TYPES[paper.work_type]
    return _TYPES["conference" if _PROCEEDINGS.search(paper.venue) else "article"]


def _address(paper: Paper) -> str:
    return web_address(paper.url) or web_address(paper.open_access_url)


def _tex(text: str) -> str:
    return _TEX_SPECIAL.sub(lambda special: _TEX[special[0]], one_line(text))


def _title(title: str) -> str:
    """Braces keep capitals that a style would lower: of acronyms and, in a title in sentence case, of names."""
    return (_ANY_CAPITAL if _LOWER_CASE_WORD.search(title) else _INNER_CAPITAL).sub(r"{\g<0>}", _tex(title))


def _author(name: str) -> str:
    """Braces keep an organisation from being split into people."""
    return f"{{{_tex(name)}}}" if " and " in name.lower() or name.count(",") > 2 else _tex(name)

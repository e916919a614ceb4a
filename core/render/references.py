"""A topic's papers for a reference manager."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..errors import TopicScopeError
from ..graph.lookup import find_topic
from ..papers.paper import Paper
from ..summary.topic_map import TopicMap
from .escaping import one_line, web_address
from .facts import credits
from .shelves import Shelves

_TEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_"}
    # BibTeX counts braces even after a backslash, so they are written as words.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}", ">": r"\textgreater{}"}
)
_INNER_CAPITAL = re.compile(r"(?<![\\\w])\w+[A-Z]\w*")


def _ris(papers: Sequence[Paper], topic: str, credit: str) -> str:
    lines = []
    for paper in papers:
        fields = [
            ("TY", "JOUR" if paper.venue else "GEN"), ("ID", paper.id), ("TI", paper.title),
            *(("AU", author) for author in paper.authors), ("PY", str(paper.year or "")),
            ("T2", paper.venue), ("AB", paper.abstract), ("DO", paper.doi), ("UR", _address(paper)),
            ("KW", topic), ("N1", "Retracted" if paper.retracted else ""), ("N1", credit),
        ]  # fmt: skip
        lines += [*(f"{tag}  - {one_line(value)}" for tag, value in fields if value), "ER  - ", ""]
    return "\r\n".join(lines)


def _bibtex(papers: Sequence[Paper], topic: str, credit: str) -> str:
    entries = ["% " + credit.replace("@", " at ")]  # to BibTeX an @ starts an entry, even in a comment
    taken: Counter[str] = Counter()
    for paper in papers:
        key = _citation_key(paper)
        taken[key] += 1
        fields = {
            "title": _INNER_CAPITAL.sub(r"{\g<0>}", _tex(paper.title)),
            "author": " and ".join(map(_author, paper.authors)),
            "journal": _tex(paper.venue),
            "year": str(paper.year or ""),
            "doi": re.sub(r"[{}\\]", "", one_line(paper.doi)),
            "url": _address(paper),
            "abstract": _tex(paper.abstract),
            "keywords": _tex(topic),
            "note": "Retracted" if paper.retracted else "",
        }
        head = (
            f"@{'article' if paper.venue else 'misc'}{{{key}{f'-{taken[key]}' if taken[key] > 1 else ''},\n"
        )
        entries.append(
            head + "".join(f"  {name} = {{{text}}},\n" for name, text in fields.items() if text) + "}"
        )
    return "\n\n".join(entries) + "\n"


class ReferenceFormat(NamedTuple):
    suffix: str
    mime: str
    label: str
    write: Callable[[Sequence[Paper], str, str], str]


REFERENCE_FORMATS = {
    "ris": ReferenceFormat(".ris", "application/x-research-info-systems", "RIS", _ris),
    "bibtex": ReferenceFormat(".bib", "application/x-bibtex", "BibTeX", _bibtex),
}


def export_references(topic_map: TopicMap, topic_title: str, format: str) -> bytes:
    """The papers under any topic of the graph, most relevant first."""
    if format not in REFERENCE_FORMATS:
        raise TopicScopeError(f"A topic's papers cannot be written as {format!r}. Choose ris or bibtex.")
    number = find_topic(topic_map.graph, topic_title)
    if number is None:
        raise TopicScopeError(f"This map has no topic “{topic_title}”. Give a title as the map shows it.")
    papers = [topic_map.papers[paper] for paper in Shelves(topic_map).orders(number)["relevance"]]
    credit = " ".join(credits(topic_map.provenance))
    return REFERENCE_FORMATS[format].write(papers, topic_map.graph.topics[number].name, credit).encode()


def _address(paper: Paper) -> str:
    return web_address(paper.url) or web_address(paper.open_access_url)


def _tex(text: str) -> str:
    return one_line(text).translate(_TEX)


def _author(name: str) -> str:
    """Braces keep an organisation from being split into people."""
    return f"{{{_tex(name)}}}" if " and " in name.lower() or name.count(",") > 2 else _tex(name)


def _citation_key(paper: Paper) -> str:
    """The first author's surname, the year and the title's first long word."""

    def words(text: str) -> list[str]:
        return re.findall(
            "[a-z]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
        )

    surname = [word for author in paper.authors[:1] for word in words(author.split(",")[0]) if len(word) > 2]
    title = [word for word in words(paper.title) if len(word) > 3]
    return "".join([*surname[-1:], str(paper.year or ""), *title[:1]]) or "paper"

"""Sentences quoted from a topic's abstracts, which state its typical aims and findings."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..summary.topic_map import TopicMap
from .reading_order import ReadingOrder

Kind = Literal["aim", "finding", "other"]

_PAPERS_SEARCHED = 20
"""Of each topic: its review, and the most central."""
_SHORTEST, _LONGEST = 50, 320
_LONGEST_ABSTRACT = 5000
_WANTED: tuple[Kind, ...] = ("aim", "finding", "finding")
_OTHER_KIND, _NO_KIND = 0.6, 0.4
"""What a sentence's score is multiplied by when it is not of the kind wanted."""
_MAX_OVERLAP = 0.5
"""A sentence's score falls to 0 as its cosine with one that was chosen rises to this."""

_SENTENCE_END = re.compile(
    r"(?<=[.?!])(?<![ .(][A-Z]\.)(?<!\bvs\.)(?<!\bal\.)(?<!\b[ei]\.[ge]\.)(?<!\bFig\.)\s+(?=[\"“]?[A-Z])|\n"
    r"|(?<=[a-z]{4}\.)(?<!approx\.) (?=\d)"
)
_HEADING = re.compile(
    r"(?:[A-Z][A-Z &/,()]{2,40}|(?:Background|Objective|Aim|Purpose|Method|Result|Finding|Conclusion)s?)"
    r"(?::|\.?[-–—]{1,2}|\.(?= ))\s*"
)
_AIM_HEADING = re.compile("objective|aim|purpose|goal")
_CONCLUSION_HEADING = re.compile("conclusion|interpretation")
_AIM = re.compile(
    r"\b(?:aim|objective|purpose|goal)s? (?:of (?:this|the|our) [\w -]{1,40} )?(?:is|was|were|are) to\b"
    r"|\bwe (?:\w+ )?(?:propose|present|introduce|develop|investigate|examine|study|explore|aim|assess)"
    r"|\b(?:this|present) (?:[\w-]+ ){0,3}(?:paper|study|article|work|review|trial) (?:\w+ ){0,3}"
    r"(?:propose|present|introduce|investigate|examine|explore|aim|evaluate|assess|compare|describe)"
)
_FINDING = re.compile(
    r"\b(?:we|results?|findings|experiments|data|analys[ie]s|study|studies|evaluations?) (?:\w+ )?"
    r"(?:show|find|found|suggest|indicate|demonstrate|reveal|conclude|confirm)\w* that\b|^in conclusion"
)
_REFERS_BACK = re.compile(
    r"^(?:it|its|they|their|these|those|such|both|the (?:latter|former)|however|thus|therefore|hence|also"
    r"|then|nevertheless|nonetheless|yet|further|furthermore|moreover|additionally|in addition|finally"
    r"|first|second|third|next|specifically|based on th\w+|building on|motivated by th\w+|to this end"
    r"|for this|to (?:\w+ ){1,2}(?:this|these))\b"
    r"|^(?:previous|prior|earlier|recent|several|many|some)\b"
    r"|^this (?!(?:[\w-]+ ){0,3}(?:paper|study|article|work|review|trial))|^we (?:also|then|further)\b"
)
_UNQUOTABLE = re.compile(r"https?://|www\.|©|[Cc]opyright|\\[a-z]+|\$.+\$")


class Quotation(NamedTuple):
    text: str
    """Exactly as the abstract has it."""
    paper: int
    kind: Kind


def quotations(
    topic_map: TopicMap, order: ReadingOrder, topics: Sequence[int], *, each_once: bool = False
) -> dict[int, list[Quotation]]:
    """Up to three sentences for each topic, from different papers.

    With `each_once`, no sentence serves two topics, and the smaller topic has first choice.
    """
    space, papers = topic_map.space, topic_map.papers
    ranked = {topic: order.ranked(topic) for topic in topics}
    searched = {topic: _searched(topic_map, order, topic) for topic in topics}
    sentences = [
        Quotation(text, paper, kind)
        for paper in dict.fromkeys(paper for some in searched.values() for paper in some)
        for text, kind in _sentences(papers[paper].abstract)
    ]
    if not sentences:
        return {topic: [] for topic in ranked}
    placed = space.place([sentence.text for sentence in sentences])
    merit = np.array([_merit(sentence) for sentence in sentences])
    source = np.array([sentence.paper for sentence in sentences])
    chosen = {}
    for topic in sorted(ranked, key=lambda topic: len(ranked[topic])):
        rows = np.flatnonzero(np.isin(source, searched[topic]) & (merit > 0))
        scores = (placed.weights[rows] @ order.typical_weights(topic)) * merit[rows]
        picked = rows[_pick([sentences[row] for row in rows], scores, placed.weights[rows])]
        chosen[topic] = [sentences[row] for row in picked]
        if each_once:
            merit[picked] = 0
    return chosen


def _searched(topic_map: TopicMap, order: ReadingOrder, topic: int) -> list[int]:
    papers = topic_map.papers
    ranked = chain((paper for paper, _ in order.read_first(topic)[:1]), order.ranked(topic))
    usable = (int(paper) for paper in ranked if papers[paper].abstract and not papers[paper].retracted)
    return list(islice(usable, _PAPERS_SEARCHED))


def _sentences(abstract: str) -> Iterator[tuple[str, Kind]]:
    """The whole sentences that can stand alone, without the headings of a structured abstract."""
    texts = _SENTENCE_END.split(abstract[:_LONGEST_ABSTRACT])
    for text in texts:
        heading = _HEADING.match(text)
        label, text = (heading[0].lower(), text[heading.end() :]) if heading else ("", text)
        lower = text.lower()
        if not _SHORTEST <= len(text) <= _LONGEST or not text.endswith(".") or text.endswith(".."):
            continue
        if _REFERS_BACK.search(lower) or _UNQUOTABLE.search(text):
            continue
        if _CONCLUSION_HEADING.search(label) or _FINDING.search(lower):
            yield text, "finding"
        elif _AIM_HEADING.search(label) or _AIM.search(lower):
            yield text, "aim"
        else:  # an abstract of some length ends on its conclusion
            yield text, "finding" if len(texts) > 3 and texts[-1].endswith(text) else "other"


def _merit(sentence: Quotation) -> float:
    """A sentence full of figures is about one experiment, and not about the topic."""
    return 1 / (1 + len(re.findall(r"\d[\d.,]*", sentence.text)) / 4)


def _pick(sentences: list[Quotation], scores: NDArray[np.floating], weights: csr_array) -> list[int]:
    """An aim and two findings, unless a sentence of another kind is far closer to the topic."""
    kinds = np.array([sentence.kind for sentence in sentences], str)
    papers = np.array([sentence.paper for sentence in sentences])
    picked: list[int] = []
    for wanted in _WANTED:
        if not scores.any():
            break
        row = int(
            (scores * np.select([kinds == wanted, kinds == "other"], [1, _NO_KIND], _OTHER_KIND)).argmax()
        )
        picked.append(row)
        overlaps = weights @ weights[[row]].toarray()[0]
        scores = scores * (papers != papers[row]) * np.maximum(1 - overlaps / _MAX_OVERLAP, 0)
    return sorted(picked, key=lambda row: sentences[row].kind == "finding")

"""The sentences in which a collection's papers mention its concepts."""

import re
from bisect import bisect_right
from functools import cache, cached_property

import numpy as np

from .concepts import Concepts

# The lookbehinds spare initials, "e.g.", "et al." and "vs.".
_SENTENCE_END = re.compile(r"[.?!\n](?:(?<=\n)|(?<!\b[A-Za-z].)(?<!\bal.)(?<!\bvs.)\s+(?=[^a-z]))")
_MARGIN = 160
"""How many characters of a long sentence are quoted on either side of a mention."""


class Quotes:
    def __init__(self, concepts: Concepts) -> None:
        self._concepts = concepts
        self._read = cache(self._mentions_and_sentences)
        self.of = cache(self._quote)

    def _quote(self, paper: int, concept: int) -> tuple[str, str]:
        """The first sentence of a paper's abstract that mentions a concept, or else its title, and the phrase."""
        text, mentions, sentences = self._read(paper)
        links = self._concepts.background.links
        start, end = links.start.item(mentions[concept]), links.end.item(mentions[concept])
        if not end:  # a record that came linked has no spans
            return "", ""
        first, last = (
            sentences[bisect_right(sentences, start) - 1],
            sentences[bisect_right(sentences, end - 1)],
        )
        before, phrase, after = text[first:start], text[start:end], text[end:last].rstrip()
        if len(before) > _MARGIN:
            before = "…" + before[-_MARGIN:].partition(" ")[2]
        if len(after) > _MARGIN:
            after = after[:_MARGIN].rpartition(" ")[0] + "…"
        return before + phrase + after, phrase

    def _mentions_and_sentences(self, paper: int) -> tuple[str, dict[int, int], list[int]]:
        """A paper's text, the mention to quote for each concept, and the borders of its sentences."""
        text = self._concepts.background.papers[paper].text
        first, last = self._first_mentions[paper : paper + 2]
        concepts = self._concepts.mention_columns[first:last].tolist()
        in_title = bisect_right(self._concepts.background.links.start[first:last].tolist(), text.find("\n"))
        order = [*range(in_title), *reversed(range(in_title, last - first))]  # the last one given wins
        sentences = [0, *(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
        return text, {concepts[mention]: first + mention for mention in order}, sentences

    @cached_property
    def _first_mentions(self) -> list[int]:
        links = self._concepts.background.links
        return list(np.searchsorted(links.paper, np.arange(links.paper_count + 1, dtype=np.int32)).tolist())

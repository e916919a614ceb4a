"""Fit core/wikipedia/live/calibration.py: from a survey's anchor counts to those of the whole science sample.

Only counts matter here, so the survey asks the dump in memory rather than a MediaWiki.
"""

import argparse
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from topicscope.core.linking.candidates import link_probability
from topicscope.core.linking.linker import prepare
from topicscope.core.linking.places import span_keys
from topicscope.core.papers.read import read_files
from topicscope.core.text.tokens import Tokens
from topicscope.core.wikipedia.dump import read_pages
from topicscope.core.wikipedia.index import open_index
from topicscope.core.wikipedia.live.api import Api, Entry
from topicscope.core.wikipedia.live.calibration import estimated_counts, evidence
from topicscope.core.wikipedia.live.survey import count_anchors
from topicscope.core.wikipedia.pages import Page, category_title, normal_title
from topicscope.core.wikipedia.provider import Encyclopedia
from topicscope.core.wikipedia.templates import marks_disambiguation
from topicscope.core.wikipedia.wikitext import parse

FITTED_ON = (
    "mas-anomaly-detection", "mas-clustering-methods", "mas-fourier-series", "mas-graph-algorithms",
    "causal-inference", "dark-matter", "gpu-programming", "triptans", "climate-change",
)  # fmt: skip
HELD_OUT = ("mas-numerical-differential-equations", "covid", "fake-news", "software-engineering-reviews")


@dataclass(frozen=True)
class DumpApi(Api):
    pages: dict[str, Page] = field(default_factory=dict)

    def entries(self, titles: Iterable[str]) -> dict[str, Entry | None]:
        return {title: _entry(page) if (page := self._page(title)) else None for title in titles}

    def texts(self, entries: Iterable[Entry]) -> dict[str, str]:
        return {entry.title: self.pages[entry.title].text for entry in entries}

    def leads(self, titles: Iterable[str]) -> dict[str, str]:
        return {title: re.split(r"\n==", self.pages[title].text)[0] for title in titles}

    def _page(self, title: str) -> Page | None:
        page = self.pages.get(normal_title(title))
        page = self.pages.get(normal_title(page.redirect)) if page and page.redirect else page
        return None if page and page.redirect else page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, help="an index of the science sample")
    whole = open_index(parser.parse_args().index).tables
    shared = Path(os.environ.get("TOPICSCOPE_TEST_DATA", "../shared"))
    parts = sorted(shared.glob("wikipedia/science-sample*"))
    api = DumpApi(pages={page.title: page for part in parts for page in read_pages(part)})

    def counts_of(names: Iterable[str]) -> NDArray[np.float64]:
        readings = (read_files([shared / "collections" / f"{name}.jsonl"]) for name in names)
        texts = (prepare(reading.papers[:100]) for reading in readings)
        return np.hstack([_counts(tokens, count_anchors(api, tokens, ""), whole) for tokens in texts])

    _print_fit(*counts_of(FITTED_ON))
    _print_errors(*counts_of(HELD_OUT))


def _entry(page: Page) -> Entry:
    categories = sorted(set(map(category_title, parse(page.text).categories)))
    return Entry(page.title, tuple(categories), marks_disambiguation(page.text), len(page.text), "")


def _counts(tokens: Tokens, excerpt: Encyclopedia, whole: Encyclopedia) -> NDArray[np.float64]:
    """Shape (5, phrases that both know): whether it is one word, and its two counts in each."""
    here, there = excerpt.find_phrases(tokens), whole.find_phrases(tokens)
    _, ours, theirs = np.intersect1d(span_keys(here), span_keys(there), return_indices=True)
    phrases, once = np.unique(here.phrase[ours], return_index=True)
    counts = (*excerpt.phrase_counts(phrases), *whole.phrase_counts(there.phrase[theirs[once]]))
    return np.array([here.length[ours[once]] == 1, *counts])


def _print_fit(*counts: NDArray[np.float64]) -> None:
    is_word, linked, seen, all_linked, all_seen = counts
    targets = {"LOG_PROBABILITY": link_probability(all_linked, all_seen), "LOG_LINKED": all_linked + 0.5}
    for name, target in targets.items():
        rows = [
            np.linalg.lstsq(evidence(linked, seen)[kind], np.log(target[kind]))[0].round(2).tolist()
            for kind in (is_word == 0, is_word == 1)
        ]
        print(f"{name} = np.array({rows})")


def _print_errors(*counts: NDArray[np.float64]) -> None:
    is_word, linked, seen, all_linked, all_seen = counts
    print("\nLink probability over the whole sample's, on held-out collections, with the shipped numbers")
    print("| Counts | Phrases | Median ratio | Median error, as a factor |\n|---|---|---|---|")
    estimates = {"as counted": (linked, seen), "calibrated": estimated_counts(linked, seen, is_word > 0)}
    for name, estimate in estimates.items():
        errors = np.log(link_probability(*np.array(estimate, float)) / link_probability(all_linked, all_seen))
        ratio, factor = np.exp([np.median(errors), np.median(abs(errors))])
        print(f"| {name} | {len(errors):,} | {ratio:.2f} | {factor:.2f} |")


if __name__ == "__main__":
    main()

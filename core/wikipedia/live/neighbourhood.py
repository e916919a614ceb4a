"""The links of the articles at and around some titles, as a background for missing topics."""

from collections import Counter
from collections.abc import Sequence

from ..pages import CATEGORY
from .api import Api
from .sample import Sample

REQUESTS = 18
"""Two are left of twenty for replies that come in parts."""
_MOST_PAGES = 400


def neighbourhood(api: Api, titles: Sequence[str]) -> dict[str, list[str]]:
    """Only links in the prose count. The API's own lists are swamped by those of navigation boxes."""
    sample = Sample(api)
    sample.look_up(titles, 3)
    sample.read(_articles(sample, titles), _MOST_PAGES, 5)
    sample.look_up(_most_linked(sample), 4)
    sample.read(_articles(sample, _most_linked(sample)), _MOST_PAGES, 4)
    sample.look_up(_most_linked(sample), 2)
    links = {
        title: [target for target in _resolved(sample, title) if target != title] for title in sample.links
    }
    return {title: targets for title, targets in links.items() if targets}


def _articles(sample: Sample, titles: Sequence[str]) -> list[str]:
    entries = (sample.asked.get(title) for title in titles)
    return [
        entry.title
        for entry in entries
        if entry
        and entry.is_readable
        and not entry.is_disambiguation
        and not entry.title.startswith(CATEGORY)
    ]


def _resolved(sample: Sample, title: str) -> list[str]:
    """A link that was not looked up is taken at its word."""
    targets = []
    for target in sample.links[title]:
        if target not in sample.asked:
            targets.append(target)
        elif (entry := sample.asked[target]) and not entry.is_disambiguation:
            targets.append(entry.title)
    return list(dict.fromkeys(targets))


def _most_linked(sample: Sample) -> list[str]:
    counts = Counter(target for title in sample.links for target in _resolved(sample, title))
    return sorted(counts, key=lambda title: (-counts[title], title))

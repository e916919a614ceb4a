"""The links of the articles at and around some titles, as a background for missing topics."""

from collections.abc import Sequence

from .api import Api
from .sample import Sample

REQUESTS = 18
"""Two are left of twenty for replies that come in parts."""


def neighbourhood(api: Api, titles: Sequence[str]) -> dict[str, list[str]]:
    """Only links in the prose count. The API's own lists are swamped by those of navigation boxes."""
    sample = Sample(api)
    sample.look_up(titles, 3)
    sample.read(sample.articles(titles), 5)
    sample.look_up(sample.most_linked(), 4)
    sample.read(sample.articles(sample.most_linked()), 4)
    sample.look_up(sample.most_linked(), 2)
    links = {title: [target for target in sample.targets(title) if target != title] for title in sample.links}
    return {title: targets for title, targets in links.items() if targets}

"""One name for each topic of a field and its background."""

from collections import Counter
from collections.abc import Iterable

from ..graph.titles import is_filler, title_key
from ..graph.topic_graph import Topic
from .corpus import Corpus
from .field import Field


class Vocabulary:
    """Follows the merges of the field's graph. Records that came linked keep their titles as they are."""

    def __init__(self, field: Field, background: Field) -> None:
        self._is_exact = field.came_linked
        self._topics = {topic.title: topic for topic in field.topics if not self._is_exact}
        self._given = {title for paper in field.papers for title in paper.topics or ()}
        self._merged = {title: topic.title for topic in self._topics.values() for title in topic.titles}
        counts: Counter[str] = Counter()
        self._phrases: set[str] = set()
        for part in (background, field):
            counts.update(dict(zip(part.links.titles, part.corpus.counts.tolist(), strict=True)))
            kinds = zip(part.links.titles, part.links.kinds, strict=True)
            self._phrases.update(title for title, kind in kinds if kind == "phrase")
        ranked = sorted(counts, key=lambda title: (title in self._phrases, -counts[title], title))
        self._by_key: dict[str, str] = {}
        for title in () if self._is_exact else (*self._merged, *ranked):
            self._by_key.setdefault(title_key(title), self._merged.get(title, title))

    def name(self, title: str) -> str:
        if self._is_exact:
            return title
        return self._merged.get(title) or self._by_key.get(title_key(title), title)

    def topic(self, name: str) -> Topic:
        return self._topics.get(name) or Topic(name, "phrase" if name in self._phrases else "article")

    def names(self, titles: Iterable[str]) -> dict[str, str]:
        """The name of each title that is no filler."""
        names = {title: self.name(title) for title in titles}
        if self._is_exact:
            return names
        return {title: name for title, name in names.items() if title in self._given or not is_filler(name)}

    def tidy(self, corpus: Corpus) -> Corpus:
        return corpus.renamed(self.names(corpus.titles))

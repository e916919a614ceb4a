"""A methods paragraph: how the papers of a map were found, chosen and grouped."""

from ..papers.provenance import Provenance
from ..summary.topic_map import TopicMap
from ..text.messages import counted
from .addresses import is_wikipedia
from .coverage import covering_sizes
from .credits import scope, uses_wiki


def methods_paragraph(topic_map: TopicMap, size: int) -> str:
    origin, revision, count = topic_map.provenance, topic_map.revision, len(topic_map.papers)
    distinct = revision.collection_size or count
    said = [_origin(origin, (origin.records_found or distinct) + origin.records_skipped), origin.sampling]
    if origin.records_skipped:
        said.append(f"We left out {origin.records_skipped:,} that had no usable text.")
    if merged := origin.records_merged:
        said.append(f"Merging {counted(merged, 'duplicate')} left {counted(distinct)}.")
    elif merged == 0:
        said.append("None was a duplicate.")
    said.append(f"We excluded {counted(revision.excluded)}." if revision.excluded else "We excluded none.")
    if revision.years or revision.opened:
        said.append("This outline " + scope(topic_map).replace("Shows", "covers", 1))

    named_from = "their own phrases"
    if uses_wiki(topic_map):
        named_from = ("Wikipedia" if is_wikipedia(origin.wikipedia) else "a wiki") + " and from " + named_from
    said.append(
        f"TopicScope mapped the {counted(count)} by title and abstract to {counted(size, 'topic')}, "
        f"named from {named_from}."
    )
    topics = [topic_map.graph.topics[topic] for topic in topic_map.summary.sequence[:size]]
    if own := sum(topic.title in revision.scheme for topic in topics):
        said.append(f"We defined {own:,} of the topics ourselves, by a search or by a name.")
    if size > 1:
        narrower = int((covering_sizes(topic_map, start=1) <= size).sum())
        said.append(
            f"A paper can be under several topics, and {narrower:,} {'is' if narrower == 1 else 'are'} "
            f"under at least one besides {topics[0].name}."
        )
    said.append("Sentences in quotation marks are taken word for word from the abstracts.")
    return " ".join(filter(None, said))


def _origin(origin: Provenance, found: int) -> str:
    date, records = origin.date and f" on {origin.date}", counted(found, "record")
    if not origin.search:
        subject = origin.query and f" about “{origin.query}”"
        return f"We took {records}{subject} from {origin.source or origin.name}{date}."
    first, last = origin.search.first_year, origin.search.last_year
    years = (f" from {first}" if first else "") + (f" up to {last}" if last else "")
    searched = f"We searched {origin.source}{date} for “{origin.query}”" + (
        years and f", in works published{years}"
    )
    if origin.hits and origin.hits > found:
        return f"{searched}, and took {records} of the {origin.hits:,} found."
    return f"{searched}, and found {records}."

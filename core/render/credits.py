"""What every export says of its origin."""

from ..papers.provenance import NO_WIKIPEDIA, Provenance
from ..papers.search import SOURCES
from ..summary.topic_map import TopicMap
from .addresses import is_wikipedia
from .escaping import one_line


def scope(topic_map: TopicMap) -> str:
    """Which part of its collection a filtered or opened map shows, or "" if it shows it all."""
    return one_line(topic_map.revision.statement(len(topic_map.papers)))


def small_print(topic_map: TopicMap) -> list[str]:
    """The scope and the credits."""
    return [*filter(None, [scope(topic_map)]), *credits(topic_map.provenance, uses_wiki(topic_map))]


def credits(provenance: Provenance, has_wiki_topics: bool = True) -> list[str]:
    """Sentences on where the topics and the papers came from."""
    made, wiki = "Made with TopicScope" + (provenance.date and f" on {provenance.date}"), provenance.wikipedia
    if wiki == NO_WIKIPEDIA or not has_wiki_topics:
        topics = f"{made}, without Wikipedia: the topics come from the papers alone."
    elif is_wikipedia(wiki):
        topics = f"{made}. Topics from {wiki if 'Wikipedia' in wiki else f'Wikipedia, {wiki}'}, under CC BY-SA 4.0."
    else:
        topics = f"{made}. Topics from {wiki}."
    services = {source.label: source.credit for source in SOURCES.values()}
    papers = services.get(provenance.source, f"Papers from {provenance.source or provenance.name}.")
    return [one_line(topics), one_line(papers + (provenance.query and f" Query: “{provenance.query}”."))]


def uses_wiki(topic_map: TopicMap) -> bool:
    kinds = {topic.kind for topic in topic_map.graph.topics}
    return topic_map.provenance.wikipedia != NO_WIKIPEDIA and not kinds.isdisjoint(("article", "category"))

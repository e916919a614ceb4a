from dataclasses import replace

from tests.analysis.small_map import small_map
from topicscope.core.analysis.trends import topic_trends


def verdicts(topic_map, recent_from):
    topic_map = replace(topic_map, provenance=replace(topic_map.provenance, recent_from=recent_from))
    topics = topic_map.graph.topics
    found = topic_trends(topic_map, range(len(topics))).verdicts
    return {topic.title: verdict for topic, verdict in zip(topics, found, strict=True)}


def test_a_difference_between_the_halves_of_a_mixed_sample_is_not_called_a_trend():
    earlier = ([["Review"]] * 20 + [[]] * 10) * 2
    recent = [["Review"]] * 3 + [[]] * 27 + [["Review"]] * 3 + [["New"]] * 25 + [[]] * 2
    years = [2005] * 30 + [2015] * 30 + [2024] * 30 + [2026] * 30
    topic_map = small_map(earlier + recent, years=years)
    assert verdicts(topic_map, None) == {"Review": "fading", "New": "rising"}
    assert verdicts(topic_map, 2024) == {"Review": "commoner in earlier years", "New": "rising"}

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import spearmanr

from tests.analysis.small_map import small_map
from topicscope.core.analysis.significance import significant
from topicscope.core.analysis.trends import topic_trends, trend_statistic


def verdicts(topic_map):
    topics = topic_map.graph.topics
    found = topic_trends(topic_map, range(len(topics))).verdicts
    return {topic.title: verdict for topic, verdict in zip(topics, found, strict=True)}


def test_holm_stops_at_the_first_failure():
    assert significant(np.array([0.04, 0.001, 0.03])).tolist() == [False, True, False]


def test_the_trend_statistic_is_a_rank_correlation():
    counts, totals = np.array([[1, 4, 9]]), np.array([10, 12, 14])
    under = np.concatenate([np.arange(total) < count for count, total in zip(counts[0], totals, strict=True)])
    correlation = spearmanr(np.repeat([1, 2, 3], totals), under).statistic
    assert trend_statistic(counts, totals)[0] == pytest.approx(correlation * np.sqrt(totals.sum()))


def test_trends_are_shares_and_need_enough_papers():
    early = [["Old", "Steady"]] * 15 + [["Old"]] * 15
    late = [["New", "Steady"]] * 60 + [["New"]] * 57 + [["New", "Rare"]] * 3
    assert verdicts(small_map(early + late, years=[2010] * 30 + [2020] * 120)) == {
        "Old": "fading", "Steady": "no clear change", "New": "rising", "Rare": "too few papers",
    }  # fmt: skip


def test_old_papers_without_abstracts_make_no_trend():
    papers = [[]] * 40 + [["Steady"], []] * 30
    dated = small_map(papers, years=[1990] * 40 + [2010] * 30 + [2020] * 30)
    bare = [replace(paper, abstract="") if paper.year == 1990 else paper for paper in dated.papers]
    assert verdicts(replace(dated, papers=tuple(bare))) == {"Steady": "no clear change"}


def test_undated_papers_have_no_trends():
    assert verdicts(small_map([["Owl"]] * 30)) == {"Owl": "too few papers"}

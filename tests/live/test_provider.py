import random
import sqlite3
from contextlib import closing

import pytest

from tests.live.awkward import HIDDEN
from tests.live.mediawiki import rate_limited
from tests.net.replay import Reply
from topicscope.core.example import EXAMPLE_QUERY, example_papers, example_provider
from topicscope.core.files import home
from topicscope.core.net.cache import clear_cache
from topicscope.core.net.consent import EXPLICIT, Consent
from topicscope.core.net.errors import ServiceError
from topicscope.core.papers.paper import Paper
from topicscope.core.pipeline import build_map, link_papers
from topicscope.core.wikipedia.choice import provider_for
from topicscope.core.wikipedia.live import LiveWikipedia
from topicscope.core.wikipedia.wikimedia import seconds_for


def live_map(papers=None):
    return build_map(papers or example_papers(), LiveWikipedia(EXPLICIT), EXAMPLE_QUERY)


def grown(topic_map):
    return [topic_map.graph.topics[topic] for topic in topic_map.summary.sequence]


def articles(links):
    return {title for title, kind in zip(links.titles, links.kinds, strict=True) if kind == "article"}


def test_the_map_is_like_that_of_a_local_index_and_comes_within_the_rate_limit(wiki, clock):
    live, local = live_map(), build_map(example_papers(), example_provider(), EXAMPLE_QUERY)
    assert len({topic.title for topic in grown(live)[:8]} & {topic.title for topic in grown(local)[:8]}) >= 6
    assert grown(live)[0].definition.startswith("Machine learning is")
    assert len(wiki.requests) <= 10
    assert clock.now >= 0.3 * (len(wiki.requests) - 1)


def test_without_a_contact_the_same_map_comes_after_the_gateway_s_minute(wiki, clock, monkeypatch):
    wiki.answer = rate_limited(wiki.answer, clock.monotonic)
    for number in range(7):
        LiveWikipedia(EXPLICIT).define([f"Earlier question {number}"])
    assert 60 < seconds_for(10) < 75
    without = grown(live_map())
    assert 60 <= clock.now < 75
    clear_cache()
    monkeypatch.setenv("TOPICSCOPE_CONTACT", "me@example.org")
    start = clock.now
    assert seconds_for(10) < 10
    assert grown(live_map()) == without
    assert clock.now - start < 10


def test_a_definition_for_a_page_on_the_screen_does_not_wait_for_the_gateway(wiki, clock):
    wiki.script = [Reply(status=429, headers={"Retry-After": 50})]
    with pytest.raises(ServiceError, match="50 seconds"):
        LiveWikipedia(EXPLICIT).define(["SVM"])
    assert not clock.sleeps


def test_a_draft_s_look_ups_stay_off_the_disk(wiki):
    draft = example_papers()[0]
    provider = provider_for(Consent.about_draft(draft.text).answered("wikipedia", True))
    link_papers([draft], provider)
    assert provider.define(["SVM"])[0]
    asked = len(wiki.requests)
    provider.define(["SVM"])
    assert len(wiki.requests) == asked
    with closing(sqlite3.connect(home() / "cache" / "answers-1.sqlite")) as cache:
        assert cache.execute("SELECT count(*) FROM answers").fetchone() == (0,)


def test_senses_are_the_field_s_and_pages_that_only_share_a_name_stay_out(wiki):
    topic_map = live_map()
    linked = articles(topic_map.links)
    assert {"Transformer (deep learning)", "Kernel function", "Deep learning", "Random forest"} <= linked
    assert not linked & {"Transformer", "Transformers", "Kernel", "State of the art", "Real World (film)"}
    assert (example_provider().tables.resolve(sorted(linked)) >= 0).all()
    assert not {topic.title for topic in topic_map.graph.topics} & set(HIDDEN)


def test_a_map_depends_on_neither_the_cache_nor_the_order_and_a_repeat_asks_nothing(wiki):
    first = grown(live_map())
    wiki.requests.clear()
    assert grown(live_map(random.Random(0).sample(example_papers(), len(example_papers())))) == first
    assert not wiki.requests
    clear_cache()
    live_map(example_papers()[:20])
    assert grown(live_map()) == first


def test_a_failure_midway_keeps_what_was_fetched(wiki):
    wiki.script = [None] * 2 + [Reply(status=503)] * 4
    with pytest.raises(ServiceError):
        live_map()
    fetched = {request.query for request in wiki.requests[:2]}
    wiki.requests.clear()
    assert grown(live_map())
    assert not fetched & {request.query for request in wiki.requests}


def test_only_short_phrases_leave_the_machine(wiki):
    text = "Zorbite halts gliomas. Our zorbite glioma kernel pathway inhibitor screening assay uses a decision tree."
    links = link_papers([Paper(("0",), "Secret zorbite trial", text)], LiveWikipedia(EXPLICIT), f"Why {text}")
    sent = [title.lower() for request in wiki.requests for title in request.params["titles"].split("|")]
    assert "Decision tree" in links.titles
    assert max(len(title.split()) for title in sent if "zorbite" in title) <= 5
    assert not [title for title in sent if title.startswith(("zorbite halts glioma", "secret zorbite trial"))]


@pytest.mark.parametrize("text", ["", "and so on", "深度学习"])
def test_texts_without_topics_give_no_articles(wiki, text):
    assert not articles(link_papers([Paper(("0",), text)], LiveWikipedia(EXPLICIT)))


def test_definitions_take_one_request(wiki):
    titles = ["SVM", "No such page", "Voltage"]
    assert LiveWikipedia(EXPLICIT).define(titles) == example_provider().define(titles)
    assert len(wiki.requests) == 1


def test_the_neighbourhood_has_resolved_links_of_the_titles_and_of_articles_around_them(wiki):
    links = LiveWikipedia(EXPLICIT).neighbourhood(["SVM", "No such page", "Kernel"])
    expected = example_provider().neighbourhood(["SVM"])
    assert set(links["Support vector machine"]) == set(expected["Support vector machine"])
    assert "Kernel function" in links and "Kernel" not in links
    assert len(wiki.requests) <= 10

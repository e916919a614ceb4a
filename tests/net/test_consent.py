from dataclasses import asdict

import pytest

from topicscope.core.linking.linker import prepare
from topicscope.core.linking.lookup import look_up
from topicscope.core.net.consent import Consent, NotAllowed
from topicscope.core.papers.intake import from_search
from topicscope.core.papers.paper import Paper
from topicscope.core.papers.provenance import LIVE_WIKIPEDIA, Provenance, SearchOptions
from topicscope.core.wikipedia.choice import needs_asking, provider_for

PAPERS = [Paper(("0",), "Zorbite halts gliomas")]


def test_an_open_question_raises_and_a_refusal_gives_no_wikipedia():
    consent = Provenance("Upload").consent(PAPERS)
    assert needs_asking(consent)
    with pytest.raises(NotAllowed):
        provider_for(consent)
    assert provider_for(consent.answered("wikipedia", False)) is None
    assert provider_for(consent.answered("wikipedia", True)).name == LIVE_WIKIPEDIA


@pytest.mark.parametrize(
    "origin", [Provenance("Upload", look_ups_allowed=True), Provenance("Found", search=SearchOptions())]
)
def test_a_collection_s_provider_refuses_any_other_text(origin):
    draft = [Paper(("draft",), abstract="Our unpublished decision tree")]
    with pytest.raises(NotAllowed):
        look_up(provider_for(origin.consent(PAPERS)), draft, prepare(draft))


def test_a_yes_to_wikipedia_is_no_yes_to_a_search():
    consent = Provenance("Upload", look_ups_allowed=True).consent(PAPERS)
    with pytest.raises(NotAllowed):
        from_search("zorbite", SearchOptions(), consent=consent)


def test_the_key_follows_the_text_and_not_the_answer():
    first = Consent.about_draft("One draft")
    assert first.key == first.answered("wikipedia", True).key != Consent.about_draft("Another").key


def test_provenance_is_read_from_any_release():
    whole = Provenance("A", report=("x",), search=SearchOptions(limit=20), hits=9, look_ups_allowed=False)
    assert Provenance.from_dict(asdict(whole)) == whole
    old = Provenance.from_dict({"name": "A", "search": {"limit": 20}, "hits": "many", "unknown": 1})
    assert old == Provenance("A", search=SearchOptions(limit=20, sample="best", books=True))
    assert Provenance.from_dict({"wikipedia": LIVE_WIKIPEDIA}).consent(PAPERS).answer("wikipedia")

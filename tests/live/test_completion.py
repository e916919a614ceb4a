import threading

import pytest

from tests.net.replay import Reply
from topicscope.core.analysis.edit import Edit
from topicscope.core.example import EXAMPLE_QUERY, example_papers
from topicscope.core.library.collections import add_edit, find_collection, list_collections
from topicscope.core.library.completion import complete_in_background, save_first_map, stop_waiting
from topicscope.core.library.opening import open_collection
from topicscope.core.papers.intake import Intake
from topicscope.core.papers.provenance import LIVE_WIKIPEDIA, NO_WIKIPEDIA, Provenance
from topicscope.core.wikipedia.choice import provider_for


@pytest.fixture
def saved(wiki):
    intake = Intake(example_papers(), Provenance("Upload", EXAMPLE_QUERY)).answered(True)
    return save_first_map(intake, provider_for(intake.consent))


def finished(job):
    job.thread.join(60)
    assert not job.thread.is_alive()
    return job


def test_the_first_map_needs_no_request_and_its_edits_survive_completion(wiki, saved):
    first = open_collection(saved)
    assert not wiki.requests
    assert (first.provenance.awaits_wikipedia, first.provenance.wikipedia) == (True, NO_WIKIPEDIA)
    add_edit(saved, Edit("rename", first.graph.topics[first.summary.sequence[1]].title, "My own name"))
    add_edit(saved, Edit("exclude", papers=(first.papers[0].id,)))

    assert not finished(complete_in_background(saved)).error
    whole = open_collection(saved)
    assert (whole.provenance.awaits_wikipedia, whole.provenance.wikipedia) == (False, LIVE_WIKIPEDIA)
    assert "My own name" in {topic.name for topic in whole.graph.topics}
    assert (len(whole.papers), len(list_collections())) == (len(first.papers) - 1, 1)


def test_a_refusal_leaves_the_map_and_is_tried_again_only_when_asked(wiki, saved):
    wiki.script = [None, Reply("Forbidden", 403)]
    failed = finished(complete_in_background(saved))
    assert "contact" in failed.error and open_collection(saved).provenance.awaits_wikipedia
    assert complete_in_background(saved) is failed
    assert not finished(complete_in_background(saved, again=True)).error
    assert find_collection(saved).provenance.wikipedia == LIVE_WIKIPEDIA
    assert [request.query for request in wiki.requests].count(wiki.requests[0].query) == 1


def test_nothing_more_is_sent_once_the_user_stops_waiting(wiki, saved):
    asked, stopped, answer = threading.Event(), threading.Event(), wiki.answer

    def held(request):
        asked.set()
        stopped.wait(60)
        return answer(request)

    wiki.answer = held
    job = complete_in_background(saved)
    assert asked.wait(60) and 0 < job.seconds_left < 75
    stop_waiting(saved)
    stopped.set()
    finished(job)
    assert (len(wiki.requests), find_collection(saved).provenance.wikipedia) == (1, NO_WIKIPEDIA)


def test_the_command_line_says_how_long_it_waits_and_completes_a_saved_map_later(wiki, cli):
    wiki.script = [Reply("Forbidden", 403)]
    refused = cli("map", "--example", "--wikipedia", "live", "--save")
    (saved,) = list_collections()
    assert refused.status == 0 and f"topicscope map --saved {saved.id}" in refused.err
    assert all(words in refused.err for words in ("6 seconds", "TOPICSCOPE_CONTACT", "--wikipedia none"))
    assert LIVE_WIKIPEDIA in cli("map", "--saved", saved.id).out


@pytest.mark.parametrize("command", ["link", "map", "missing"])
def test_a_search_s_options_are_refused_beside_files(cli, command):
    run = cli(command, "papers.csv", "--limit", "100", "--wikipedia", "none")
    assert run.status and "Leave out --limit" in run.err

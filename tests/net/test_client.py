import gzip
import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from tests.net.replay import ReplayServer, Reply
from topicscope.core.net import client
from topicscope.core.net.client import body, fetch
from topicscope.core.net.errors import NoConnection, Refused, ServiceError
from topicscope.core.net.service import Service


@pytest.fixture
def server():
    with ReplayServer(lambda request: Reply({"fine": True})) as server:
        yield server


def ask(server, progress=lambda stage, done: None, interval=0, **options):
    service = Service("Testpedia", server.url, interval, **options)
    return fetch(service, {"q": "é &?"}, lambda response: json.loads(body(response)), progress)


def test_parameters_and_compressed_replies_arrive_intact(server):
    server.script = [Reply(gzip.compress(b'["zipped"]'), headers={"Content-Encoding": "gzip"})]
    assert ask(server) == ["zipped"]
    assert server.requests[0].params == {"q": "é &?"}


@pytest.mark.parametrize(
    "trouble",
    [
        Reply("Rate exceeded.", 429),
        Reply(status=406),
        Reply("<html>", 503),
        Reply('{"fine": 0}', cut_at=5),
        Reply("<html>"),
        Reply(""),
    ],
)
def test_passing_trouble_is_retried_and_lasting_trouble_is_given_up_on(server, trouble):
    server.script = [trouble] * 2
    assert ask(server) == {"fine": True}
    server.script = [trouble] * 9
    with pytest.raises(ServiceError, match=r"Testpedia .* Try again"):
        ask(server)
    assert len(server.requests) == 3 + 4


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(client, "SILENCE_SECONDS", 0.05)
    server.script = [Reply(delay=5)] * 4
    with pytest.raises(ServiceError, match="did not answer in time"):
        ask(server)


def test_a_reply_that_trickles_in_is_given_up_on(server, monkeypatch):
    monkeypatch.setattr(client, "BODY_SECONDS", -1)
    with pytest.raises(ServiceError, match="too slowly"):
        ask(server)


def test_a_short_retry_after_is_obeyed_and_shown(server, clock):
    server.script = [Reply(status=429, headers={"Retry-After": 7})]
    stages = []
    ask(server, lambda stage, done: stages.append(stage))
    assert clock.sleeps == [7]
    assert stages == ["Testpedia asks to wait 7 seconds.", "Asking Testpedia again"]


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_retry_after_is_neither_slept_on_nor_ignored(server, clock, as_date):
    later = format_datetime(datetime.now(UTC) + timedelta(hours=15), usegmt=True)
    server.script = [Reply(status=429, headers={"Retry-After": later if as_date else 15 * 3600})]
    for _ in range(2):
        with pytest.raises(ServiceError, match="in 15 hours"):
            ask(server)
    assert (clock.sleeps, len(server.requests)) == ([], 1)
    assert ask(server, key="a new allowance") == {"fine": True}


def test_a_refusal_is_not_retried(server):
    server.script = [Reply("bad word", 400)]
    with pytest.raises(Refused, match=r"HTTP 400\): bad word"):
        ask(server, explain=lambda status, body: body.decode())
    assert len(server.requests) == 1


def test_no_network_fails_at_once(dead_end, clock):
    with pytest.raises(NoConnection, match="Testpedia could not be reached"):
        fetch(Service("Testpedia", dead_end, 0), {}, body)
    assert not clock.sleeps


def test_tabs_share_one_rate_limit(server, clock):
    with ThreadPoolExecutor(5) as tabs:
        list(tabs.map(lambda _: ask(server, interval=3), range(5)))
    assert clock.sleeps == [3] * 4


def test_a_slow_reply_earns_the_service_a_rest(server, clock):
    server.script = [Reply([], delay=1.05)]
    for _ in range(2):
        ask(server, rest_after_slow_reply=5)
    assert clock.sleeps == [5]


def test_the_user_agent_carries_the_contact_as_text(server):
    ask(server, contact="zoë@example.org)\r\nX: 1")
    headers = server.requests[0].headers
    assert re.fullmatch(
        r"TopicScope\S* \(zo%C3%AB@example.org[^()]*\) requests/[\d.]+", headers["User-Agent"]
    )
    assert "X" not in headers

"""A clock for the HTTP layer on which waiting takes no time."""

import pytest

from topicscope.core.net import client, gate


class Clock:
    def __init__(self):
        self.now = 0.0
        self.sleeps = []

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        if seconds:
            self.sleeps.append(round(seconds, 3))
            self.now += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(gate, "time", clock)
    monkeypatch.setattr(client, "time", clock)
    monkeypatch.setattr(gate, "_gates", {})
    return clock

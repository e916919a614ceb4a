import random
from concurrent.futures import ThreadPoolExecutor

from topicscope.core.files import home
from topicscope.core.net import cache
from topicscope.core.net.cache import cache_size, clear_cache, recall, remember


def test_answers_come_back_from_their_own_namespace_until_they_expire():
    remember("one", {"é": [1], "none": None}, 60)
    remember("one", {"old": 2}, -1)
    assert recall("one", ["é", "none", "old", "new"]) == {"é": [1], "none": None}
    assert recall("two", ["é"]) == {}


def test_the_oldest_answers_make_room(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 200_000)
    noise = random.Random(0).randbytes(20_000).hex()
    for number in range(30):
        remember("service", {str(number): noise}, 60)
    assert cache_size() <= 200_000
    assert list(recall("service", ["0", "29"])) == ["29"]
    clear_cache()
    assert cache_size() < 40_000


def test_a_damaged_cache_starts_again():
    remember("service", {"a": 1}, 60)
    next((home() / "cache").iterdir()).write_bytes(b"not a database" * 100)
    assert recall("service", ["a"]) == {}
    remember("service", {"a": 2}, 60)
    assert recall("service", ["a"]) == {"a": 2}


def test_tabs_can_write_at_once():
    keys = [str(number) for number in range(20)]
    with ThreadPoolExecutor(10) as tabs:
        list(tabs.map(lambda key: remember("service", {key: key}, 60), keys))
    assert list(recall("service", keys)) == keys

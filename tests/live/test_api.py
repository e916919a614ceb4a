import pytest

from tests.net.replay import Reply
from topicscope.core.net.consent import EXPLICIT
from topicscope.core.net.errors import NoConnection, Refused, ServiceError
from topicscope.core.wikipedia.live.api import Api, batches

BULKY = [f"Bulky {n}" for n in range(10)]


def test_titles_lead_through_case_and_redirects_or_nowhere(wiki):
    expected = {
        "support_vector machine": "Support vector machine",
        "SVM": "Support vector machine",
        "Deep Learning": "Deep Learning",
        "category:Machine learning": "Category:Machine learning",
        **dict.fromkeys(
            ["Support Vector Machine", "Here", "SVM|Kernel", "C#", "It%27s", "", "Template:Dab", "é" * 200]
        ),
    }
    assert {
        title: entry and entry.title for title, entry in Api(EXPLICIT).pages(expected).items()
    } == expected
    assert len(wiki.requests) == 1


def test_disambiguation_pages_are_flagged_and_hidden_categories_left_out(wiki):
    kernel, cluster, machine = Api(EXPLICIT).pages(["Kernel", "Anomaly", "SVM"]).values()
    assert (kernel.is_disambiguation, cluster.is_disambiguation, machine.is_disambiguation) == (
        True,
        True,
        False,
    )
    assert machine.categories == ("Category:Kernel methods",)


def test_replies_in_parts_are_put_together(wiki):
    entries = Api(EXPLICIT).pages(BULKY).values()
    assert [len(entry.categories) for entry in entries] == [60] * 10
    assert len(wiki.requests) == 2
    assert [len(text) for text in Api(EXPLICIT).texts(BULKY).values()] == [entry.size for entry in entries]
    assert len(wiki.requests) > 3


def test_half_a_reply_is_not_cached(wiki):
    wiki.script = [None, *[Reply(status=503)] * 4]
    with pytest.raises(ServiceError):
        Api(EXPLICIT).pages(BULKY)
    assert [len(entry.categories) for entry in Api(EXPLICIT).pages(BULKY).values()] == [60] * 10


@pytest.mark.parametrize(
    ("trouble", "wait"),
    [
        (Reply({"error": {"code": "maxlag"}}, headers={"Retry-After": 5}), 5),
        (Reply("You are making too many requests.", 429, {"Retry-After": 55}), 55),
        (Reply("You are making too many requests.", 429), 2),
        (Reply({"batchcomplete": True, "query": {"pages": []}}), 0.5),
        (Reply({"batchcomplete": True}), 0.5),
    ],
)
def test_trouble_is_waited_out(wiki, clock, trouble, wait):
    wiki.script = [trouble]
    assert Api(EXPLICIT).pages(["SVM"])["SVM"]
    assert clock.sleeps == [wait]


def test_errors_name_their_cause(wiki):
    wiki.script = [Reply({"error": {"code": "readapidenied", "info": "You need read permission."}})]
    with pytest.raises(Refused, match="read permission"):
        Api(EXPLICIT).pages(["SVM"])
    wiki.script = [Reply("Please set a user-agent.", 403)]
    with pytest.raises(Refused, match=r"HTTP 403.*no contact address"):
        Api(EXPLICIT).pages(["SVM"])
    wiki.script = [Reply(status=429, headers={"Retry-After": 600})]
    with pytest.raises(ServiceError, match=r"10 minutes.*contact"):
        Api(EXPLICIT).pages(["SVM"])


def test_no_network_is_told_apart(clock):
    with pytest.raises(NoConnection):
        Api(EXPLICIT).pages(["SVM"])
    assert not clock.sleeps


def test_batches_are_bounded_by_titles_text_and_the_length_of_the_address():
    assert list(map(len, batches({f"T{n}": 0 for n in range(120)}))) == [50, 50, 20]
    assert list(map(len, batches({f"T{n}": 300_000 for n in range(12)}))) == [5, 5, 2]
    assert list(map(len, batches({f"{n:200}": 0 for n in range(20)}))) == [12, 8]

import pytest

from tests.live import mediawiki
from tests.live.awkward import UPKEEP, awkward_pages
from tests.net.clock import clock  # noqa: F401
from topicscope.core.example import example_dump, example_papers
from topicscope.core.wikipedia.dump import read_pages
from topicscope.core.wikipedia.pages import Page

REPLY_CAP = 200_000
# These fill more than one reply, with categories and with text.
BULKY = [
    Page(
        f"Bulky {n}",
        "<!--" + "padding " * 4000 + "-->" + "".join(f"[[Category:Group {m}]]" for m in range(60)) + UPKEEP,
    )
    for n in range(10)
]
LOOP = [Page("Here", "#REDIRECT [[There]]"), Page("There", "#REDIRECT [[Here]]")]


@pytest.fixture(scope="session")
def api_address(tmp_path_factory):
    """A real MediaWiki with the example wiki and the awkward pages."""
    if mediawiki.ABSENT:
        pytest.skip(mediawiki.ABSENT)
    folder = tmp_path_factory.getbasetemp() / "wiki"
    if not folder.exists():  # the browser tests may have installed it
        folder.mkdir()
        (folder / "example.xml").write_bytes(example_dump())
        titles = [page.title for page in read_pages(folder / "example.xml")]
        added = awkward_pages(example_papers(), titles) + BULKY + LOOP
        mediawiki.install(folder, [example_dump(), mediawiki.importable(added)], REPLY_CAP)
    with mediawiki.serving(folder) as address:
        yield address


@pytest.fixture
def wiki(api_address, monkeypatch):
    with mediawiki.in_front_of(api_address) as server:
        monkeypatch.setenv("TOPICSCOPE_WIKIPEDIA_API", server.url)
        yield server

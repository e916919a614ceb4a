import hashlib
import shutil
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.net.replay import ReplayServer, Reply
from topicscope.core.errors import TopicScopeError
from topicscope.core.wikipedia.download import download_dump

ARTICLES = "testwiki-20260901-pages-articles-multistream.xml.bz2"
FILES = {ARTICLES: bytes(range(256)) * 40, "testwiki-20260901-page_props.sql.gz": b"properties"}


def checksums(files, algorithm="sha1"):
    lines = (f"{hashlib.new(algorithm, content).hexdigest()}  {name}\n" for name, content in files.items())
    return "".join(lines).encode()


@pytest.fixture
def mirror(monkeypatch):
    def answer(request):
        if (content := server.files.get(request.path)) is None:
            return Reply(status=404)
        start = int(request.headers.get("Range", "bytes=0-")[6:-1])
        return Reply(status=416) if start >= len(content) else Reply(content[start:], 206 if start else 200)

    with ReplayServer(answer) as server:
        listing = checksums(FILES | {"testwiki-20260901-pagelinks.sql.gz": b"not needed"})
        server.files = {f"/testwiki/20260901/{name}": content for name, content in FILES.items()}
        server.files |= {
            f"/testwiki/{run}/testwiki-{run}-sha1sums.txt": listing for run in ("latest", "20260901")
        }
        monkeypatch.setenv("TOPICSCOPE_DUMPS_URL", server.url)
        yield server


def downloaded(folder, **options):
    return {path.name: path.read_bytes() for path in download_dump("testwiki", folder, **options)}


def test_the_newest_dump_is_fetched_once_with_progress(mirror, tmp_path):
    shown = []
    assert downloaded(tmp_path / "mes données", progress=lambda *step: shown.append(step)) == FILES
    assert (f"Downloading {ARTICLES}", 1) in shown
    assert downloaded(tmp_path / "mes données") == FILES
    assert len(mirror.requests) == 3 + 1


def test_a_broken_transfer_resumes(mirror, tmp_path):
    mirror.script = [None, Reply(FILES[ARTICLES], cut_at=1000)]
    assert downloaded(tmp_path) == FILES
    assert mirror.requests[2].headers["Range"] == "bytes=1000-"


@pytest.mark.parametrize("have", [3000, len(FILES[ARTICLES])])
def test_an_interrupted_run_resumes_even_if_a_newer_dump_is_out(mirror, tmp_path, have):
    (tmp_path / f"{ARTICLES}.part").write_bytes(FILES[ARTICLES][:have])
    del mirror.files["/testwiki/latest/testwiki-latest-sha1sums.txt"]
    assert downloaded(tmp_path) == FILES
    assert mirror.requests[1].headers["Range"] == f"bytes={have}-"


def test_a_mirror_may_ignore_the_range(mirror, tmp_path):
    (tmp_path / f"{ARTICLES}.part").write_bytes(FILES[ARTICLES][:10])
    mirror.script = [None, Reply(FILES[ARTICLES])]
    assert downloaded(tmp_path) == FILES


def test_a_wrong_checksum_leaves_no_file(mirror, tmp_path):
    mirror.script = [None, Reply(b"something else")]
    with pytest.raises(TopicScopeError, match="wrong checksum"):
        downloaded(tmp_path / "out")
    assert not list((tmp_path / "out").iterdir())


def test_a_transfer_that_gets_nowhere_stops(mirror, tmp_path):
    mirror.script = [None, *[Reply(FILES[ARTICLES], cut_at=10)] * 9]
    with pytest.raises(TopicScopeError, match="keeps breaking off"):
        downloaded(tmp_path)


def test_too_little_room_is_refused_before_the_download(mirror, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100))
    with pytest.raises(TopicScopeError, match="less room"):
        downloaded(tmp_path)


def test_the_newer_series_serves_where_there_is_no_classic_dump(mirror, tmp_path):
    root, parts = "/other/mediawiki_content_current/testwiki/", {"testwiki-2026-11-01-p1p9.xml.bz2": b"pages"}
    mirror.files = {root: b'<a href="2026-11-01/">done</a> <a href="2026-12-01/">running</a>'}
    for name, content in (parts | {"SHA256SUMS": checksums(parts, "sha256")}).items():
        mirror.files[f"{root}2026-11-01/xml/bzip2/{name}"] = content
    assert downloaded(tmp_path) == parts
    with pytest.raises(TopicScopeError, match="no finished dump of testwiki dated 20200101"):
        downloaded(tmp_path, date="20200101")


@pytest.mark.parametrize("is_listed", [True, False])
def test_early_in_a_month_last_month_s_dump_comes_before_the_newer_series(mirror, tmp_path, is_listed):
    run = "20260901" if is_listed else f"{datetime.now(UTC).replace(day=1) - timedelta(days=1):%Y%m}01"
    unfinished = checksums({"testwiki-29990101-page_props.sql.gz": b"early"})
    mirror.files |= {
        f"/testwiki/{run}/testwiki-{run}-sha1sums.txt": checksums(FILES),
        "/testwiki/latest/testwiki-latest-sha1sums.txt": unfinished,
        "/testwiki/29990101/testwiki-29990101-sha1sums.txt": unfinished,
    }
    if is_listed:
        mirror.files["/testwiki/"] = b'<a href="20260901/">done</a> <a href="29990101/">running</a>'
    assert downloaded(tmp_path) == FILES
    assert not [request for request in mirror.requests if "/other/" in request.path]


@pytest.mark.parametrize(("contact", "named"), [("", "no contact"), ("me@example.org", "me@example.org")])
def test_a_403_names_the_contact(mirror, tmp_path, monkeypatch, contact, named):
    monkeypatch.setenv("TOPICSCOPE_CONTACT", contact)
    mirror.script = [Reply("Forbidden", 403)]
    with pytest.raises(TopicScopeError, match=f"HTTP 403.*{named}.*TOPICSCOPE_CONTACT"):
        downloaded(tmp_path)
    assert contact in mirror.requests[0].headers["User-Agent"]

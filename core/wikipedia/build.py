"""Building a local index from dumps."""

import re
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path

from ..errors import TopicScopeError
from ..progress import Progress, silent
from .array_store import DiskArrayStore
from .assemble import assemble
from .digest import Digest, digest
from .dump import page_batches, parse_pages, read_site
from .encyclopedia import COLUMNS
from .index import LocalIndex, open_index
from .index_files import draft_in, publish
from .page_props import PageProps, is_page_props, read_page_props
from .pages import Site
from .parallel import in_processes

_DATE_IN_NAME = re.compile(r"-(20\d\d)-?(\d\d)-?(\d\d)-")


def build_index(dumps: Sequence[Path | str], out: Path | str, progress: Progress = silent) -> LocalIndex:
    """Index the parts of an XML dump, among which may be its page_props.sql.gz.

    An index already in `out` stays as it is until the new one is whole. The work is done in further
    processes, so a script must call this under `if __name__ == "__main__":`.
    """
    folder = Path(out).expanduser()
    parts, site, props = _check_files(dumps, progress)
    with draft_in(folder) as draft:
        (draft / "scratch").mkdir()
        tables = DiskArrayStore(draft)
        article_count = assemble(
            _digests(parts, site, props, progress), DiskArrayStore(draft / "scratch"), tables, progress
        )
        shutil.rmtree(draft / "scratch")
        articles = int((~tables.whole("category_flags")).sum())
        if not articles:
            raise TopicScopeError(f"There are no articles in {parts[0]}. Give a pages-articles dump.")
        publish(
            draft, _name(site, articles, parts), article_count, {name: tables.dtype(name) for name in COLUMNS}
        )
    return open_index(folder)


def _check_files(
    dumps: Sequence[Path | str], progress: Progress
) -> tuple[list[Path], Site, PageProps | None]:
    """Look at the head of every file first, so that a wrong one is refused before hours of work."""
    paths = sorted({Path(dump).expanduser().absolute() for dump in dumps}, key=lambda path: (path.name, path))
    tables = [path for path in paths if is_page_props(path)]
    parts = [path for path in paths if path not in tables]
    if not parts or len(tables) > 1:
        raise TopicScopeError("Give the parts of one XML dump, and at most one page_props file with them.")
    site, *others = map(read_site, parts)
    for part, other in zip(parts[1:], others, strict=True):
        if other.database != site.database:
            raise TopicScopeError(
                f"{parts[0]} and {part} are dumps of different wikis. Build an index for each."
            )
    if not tables:
        return parts, site, None
    progress("Reading page properties", None)
    return parts, site, read_page_props(tables[0], site)


def _digests(parts: list[Path], site: Site, props: PageProps | None, progress: Progress) -> Iterator[Digest]:
    total, done = sum(part.stat().st_size for part in parts), 0

    def advance(size: int) -> None:
        nonlocal done
        progress("Reading pages", done / total)
        done += size

    batches = ((part, batch) for part in parts for batch in page_batches(part, advance))
    try:
        yield from in_processes(partial(_digest_batch, site, props), batches)
    except BrokenProcessPool as error:
        raise TopicScopeError(
            "A worker process stopped. Free some memory and try again; "
            'in a script, build the index under `if __name__ == "__main__":`.'
        ) from error


def _digest_batch(site: Site, props: PageProps | None, batch: tuple[Path, bytes]) -> Digest:
    part, xml = batch
    pages = parse_pages(xml, site, part)
    return digest(props.mark(pages) if props else pages, site)


def _name(site: Site, articles: int, parts: list[Path]) -> str:
    """Such as "Wikipedia (enwiki, 2026-09-01, 7,200,000 articles)"."""
    date = _DATE_IN_NAME.search(parts[0].name)
    facts = [
        site.database,
        "-".join(date.groups()) if date else "",
        f"{articles:,} article{'s' * (articles != 1)}",
    ]
    return f"{site.name} ({', '.join(filter(None, facts))})"

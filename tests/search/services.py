"""Stand-ins for the search services, which page through a list of papers in each one's format."""

import re
from xml.sax.saxutils import escape

from tests.net.replay import ReplayServer, Reply
from topicscope.core.papers.paper import Paper


def made_up_papers(count):
    return [
        Paper((str(n),), f"Study {n} of Schrödinger's cats", f"We find {n} cats & <i>dogs</i>.",
              2000 + n % 20, (f"Author {n}",), "Test Letters", f"10.0000/{n}", citations=n, retracted=n == 1)
        for n in range(count)
    ]  # fmt: skip


def search_server(source, papers):
    """A server for "openalex", "arxiv" or "europepmc". Its `papers` can be changed as it runs."""

    def answer(request):
        position, size = (request.params[name] for name in _PAGING[source])
        start = 0 if position == "*" else int(position)
        since = _FIRST_YEAR.search(" ".join(request.params.values()))
        hits = [paper for paper in server.papers if not since or (paper.year or 0) >= int(since[1])]
        return page_reply(source, hits[start : start + int(size)], start, len(hits))

    server = ReplayServer(answer)
    server.papers = list(papers)
    return server


def variable(source):
    return f"TOPICSCOPE_{source.upper()}_URL"


def page_reply(source, papers, start, total):
    return Reply(_WRITERS[source](papers, start, total))


def _openalex(papers, start, total):
    def work(paper):
        index = {}
        for position, word in enumerate(paper.abstract.split()):
            index.setdefault(word, []).append(position)
        return {
            "id": f"https://openalex.org/W{paper.id}",
            "doi": f"https://doi.org/{paper.doi}" if paper.doi else None,
            "display_name": paper.title,
            "publication_year": paper.year,
            "authorships": [{"author": {"display_name": name}} for name in paper.authors],
            "primary_location": {"source": {"display_name": paper.venue} if paper.venue else None},
            "open_access": {"oa_url": f"https://example.org/{paper.id}.pdf"},
            "type": "article",
            "cited_by_count": paper.citations,
            "is_retracted": paper.retracted,
            "abstract_inverted_index": index or None,
        }

    end = start + len(papers)
    return {
        "meta": {"count": total, "next_cursor": str(end) if end < total else None},
        "results": [*map(work, papers)],
    }


def _arxiv(papers, start, total):
    def entry(paper):
        authors = "".join(f"<author><name>{escape(name)}</name></author>" for name in paper.authors)
        return f"""<entry><id>http://arxiv.org/abs/{paper.id}v2</id><title>{escape(paper.title)}</title>
            <summary>\n  {escape(paper.abstract)}\n</summary><published>{paper.year or 2020}-01-01</published>
            {authors}<x:doi>{paper.doi}</x:doi><x:journal_ref>{escape(paper.venue)}</x:journal_ref>
            <x:comment>{"This paper has been withdrawn" if paper.retracted else "9 pages"}</x:comment>
        </entry>"""

    return f"""<feed xmlns="http://www.w3.org/2005/Atom" xmlns:x="http://arxiv.org/schemas/atom"
        xmlns:o="http://a9.com/-/spec/opensearch/1.1/"><o:totalResults>{total}</o:totalResults>
        <o:startIndex>{start}</o:startIndex>{"".join(map(entry, papers))}</feed>"""


def _europepmc(papers, start, total):
    def result(paper):
        link = {"availabilityCode": "OA", "url": f"https://example.org/{paper.id}.pdf"}
        return {
            "id": paper.id,
            "source": "MED",
            "doi": paper.doi,
            "title": paper.title,
            "abstractText": paper.abstract,
            "pubYear": str(paper.year or ""),
            "authorList": {"author": [{"fullName": name} for name in paper.authors]},
            "journalInfo": {"journal": {"title": paper.venue}},
            "fullTextUrlList": {"fullTextUrl": [link]},
            "citedByCount": paper.citations,
            "pubTypeList": {"pubType": ["Journal Article", *["Retracted Publication"] * paper.retracted]},
        }

    return {
        "hitCount": total,
        "nextCursorMark": str(start + len(papers)),
        "resultList": {"result": [*map(result, papers)]},
    }


_FIRST_YEAR = re.compile(r"(?:from_publication_date:|submittedDate:\[|PUB_YEAR:\[)(\d{4})")
_WRITERS = {"openalex": _openalex, "arxiv": _arxiv, "europepmc": _europepmc}
_PAGING = {
    "openalex": ("cursor", "per_page"),
    "arxiv": ("start", "max_results"),
    "europepmc": ("cursorMark", "pageSize"),
}

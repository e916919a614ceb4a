"""Small wikis and collections, written so that a test can be checked by eye."""

import numpy as np

from topicscope.core.graph.build import build_graph
from topicscope.core.graph.titles import bare_title
from topicscope.core.linking.links import Links
from topicscope.core.text.tokens import tokenize
from topicscope.core.wikipedia.assemble import encyclopedia_of
from topicscope.core.wikipedia.pages import Page


def wiki(categories, links=None, redirects=None, prose=None):
    """An encyclopedia from the categories of each page, the links of some, and pages of other text."""
    links, redirects = links or {}, redirects or {}
    named = [f"Category:{name}" for names in categories.values() for name in names]
    named += [title for targets in links.values() for title in targets]
    pages = [
        Page(
            title,
            f"{title} is a subject. "
            + "".join(f"[[{target}]], " for target in links.get(title, ()))
            + "".join(f"[[Category:{name}]]" for name in categories.get(title, ())),
        )
        for title in dict.fromkeys([*categories, *links, *named])
    ]
    pages += [Page(title, text) for title, text in (prose or {}).items()]
    return encyclopedia_of(pages + [Page(title, redirect=target) for title, target in redirects.items()])


def linked(papers, phrases=(), headlined=(), given=False):
    """The links and tokens of papers whose text is the list of their topics, some of them in the title."""
    titles = sorted({title for paper in papers for title in paper})
    columns = {title: column for column, title in enumerate(titles)}
    texts, rows = [], []
    for at, paper in enumerate(papers):
        text = ""
        for is_title in (True, False):
            for title in (title for title in paper if (title in headlined) == is_title):
                span = (0, 0) if given else (len(text), len(text) + len(bare_title(title)))
                rows.append((at, columns[title], *span))
                text += bare_title(title) + ", "
            text += "\n"
        texts.append(text)
    kinds = tuple("phrase" if title in phrases else "article" for title in titles)
    mentions = np.array(rows, np.int32).reshape(-1, 4).T
    return Links(len(papers), tuple(titles), kinds, *mentions, np.ones(len(rows), np.float32)), tokenize(
        texts
    )


def graph_of(papers, encyclopedia=None, query="", **options):
    return build_graph(*linked(papers, **options), encyclopedia, query)[0]


def titles(graph):
    return {topic.title for topic in graph.topics}


def named_edges(graph, edges=None):
    chosen = graph.edges if edges is None else edges
    return {(graph.topics[parent].title, graph.topics[child].title) for parent, child in chosen}


def topic_named(graph, title):
    return next(at for at, topic in enumerate(graph.topics) if topic.title == title)

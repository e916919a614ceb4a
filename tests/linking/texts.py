"""Linking a few model-written texts to the example's wiki, or to a smaller one."""

from topicscope.core.example import example_provider
from topicscope.core.papers.paper import Paper
from topicscope.core.pipeline import link_papers
from topicscope.core.wikipedia.assemble import encyclopedia_of
from topicscope.core.wikipedia.index import LocalIndex
from topicscope.core.wikipedia.pages import Page


def papers_of(*abstracts):
    return [Paper((str(number),), abstract=abstract) for number, abstract in enumerate(abstracts)]


def provider_of(pages):
    return LocalIndex("a small wiki", encyclopedia_of([Page(title, text) for title, text in pages.items()]))


def mentions(papers, provider=None, query="", position=0):
    """The title of each mention in one paper, with the text that it spans."""
    links, text = link_papers(papers, provider, query), papers[position].text
    return [(mention.title, text[mention.start : mention.end]) for mention in links.mentions(position)]


def found_in(abstract):
    return mentions(papers_of(abstract), example_provider())


_FRAMES = [
    ("A survey of {} in rural towns", "We examine {} in forty towns. Little is known about {}."),
    ("New evidence on {}", "This trial concerns {}. Our account of {} is brief."),
    ("What students know about {}", "Teachers asked about {}. Interest in {} has grown."),
    ("The future of {}", "Firms depend on {}, and the debate on {} goes on."),
    ("Ten years of {}", "We review work on {}. Most reports of {} are short."),
]


def papers_about(*subjects):
    """A paper for each subject. No sentence recurs often enough to be boilerplate."""
    frames = (_FRAMES[number % len(_FRAMES)] for number in range(len(subjects)))
    return [
        Paper((str(number),), title.format(subject), abstract.format(subject, subject))
        for number, (subject, (title, abstract)) in enumerate(zip(subjects, frames, strict=True))
    ]


def paper_counts(papers, provider=None):
    links = link_papers(papers, provider)
    return dict(zip(links.titles, links.matrix.sum(axis=0).tolist(), strict=True))

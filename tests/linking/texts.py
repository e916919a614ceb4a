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

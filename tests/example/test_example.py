import re

import numpy as np

from topicscope.core.example import example_dump, example_papers, example_provider
from topicscope.core.wikipedia.build import build_index
from topicscope.core.wikipedia.dump import read_pages


def test_the_papers_span_the_years_and_claim_no_authors():
    papers = example_papers()
    assert len({paper.id for paper in papers}) == len({paper.title for paper in papers}) == 60
    assert {paper.year for paper in papers} == set(range(2012, 2027))
    assert not any(paper.authors or paper.doi or paper.url for paper in papers)


def test_every_link_category_and_redirect_of_the_wiki_leads_to_a_page(tmp_path):
    (tmp_path / "example.xml").write_bytes(example_dump())
    pages = list(read_pages(tmp_path / "example.xml"))
    titles = {page.title for page in pages}
    targets = {target for page in pages for target in re.findall(r"\[\[([^]|]+)", page.text)}
    assert len(titles) == len(pages) > 200
    assert {target[0].upper() + target[1:] for target in targets} <= titles


def test_the_dump_indexes_to_what_the_provider_holds(tmp_path):
    (tmp_path / "example.xml").write_bytes(example_dump())
    for index in (build_index([tmp_path / "example.xml"], tmp_path / "index"), example_provider()):
        wiki = index.tables
        pages = wiki.resolve(["SVM", "Kernel", "Category:Articles with short description"])
        assert pages[1:].tolist() == [-1, -1]
        assert wiki.titles(np.array(wiki.categories(pages[:1]).indices)) == ["Kernel methods"]
        assert index.define(["SVM"])[0].startswith("A support vector machine is a classifier")

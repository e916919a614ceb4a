import pytest

from tests.papers.samples import reading
from topicscope.core.papers.paper import Paper
from topicscope.core.papers.work_types import is_review, work_type


@pytest.mark.parametrize(
    ("content", "kind", "retracted"),
    [
        ("TY  - JOUR\nTI  - Bees\nM3  - Review\nER  - ", "review", False),
        ("TY  - CPAPER\nTI  - RETRACTED: Bees\nER  - ", "conference", True),
        ("PMID- 1\nTI  - Bees\nPT  - Journal Article\nPT  - Retracted Publication\n", "article", True),
        ("PMID- 1\nTI  - Retraction: Bees\nPT  - Retraction of Publication\n", "", False),
        ("@phdthesis{a, title={Bees}}", "thesis", False),
        ("@article{a, title={Bees}, type={Conference paper}}", "conference", False),
        ("%0 Book Section\n%T Bees\n", "chapter", False),
        ('[{"title": "Bees", "type": "posted-content", "is_retracted": true}]', "preprint", True),
        ("Title,Item Type\nRetracted claws of cats,journalArticle\n", "article", False),
        ("Title,Document Type\nBees,Book Review\n", "", False),
    ],
)
def test_stated_types_and_retractions(content, kind, retracted):
    (paper,) = reading(content).papers
    assert (paper.work_type, paper.retracted) == (kind, retracted)


@pytest.mark.parametrize(
    ("title", "abstract", "review"),
    [
        ("Bee dances: a review", "", True),
        ("A Survey on Swarm Robots", "", True),
        ("Pesticides and bees: systematic review and meta-analysis", "Trials used a questionnaire.", True),
        ("Bee dances", "In this review we compare three species.", True),
        ("Bias in peer review of grants", "", False),
        ("Tools for systematic reviews", "", False),
        ("Stings: a review of 40 cases", "", False),
        ("A survey on beekeeping", "We sent a questionnaire.", False),
    ],
)
def test_reviews_that_say_so(title, abstract, review):
    assert work_type("JOUR", title, abstract) == ("review" if review else "article")
    assert work_type("CONF", title, abstract) == "conference"
    assert is_review(Paper("1", title, abstract, work_type="conference")) is review

"""Model-written papers, and short ways to read a text."""

from topicscope.core.papers.paper import Paper
from topicscope.core.papers.read import read_files

BEES = "Honey bees share the place of food by dancing. We filmed their hives for a summer."
ANTS = "Ants mark trails with pheromones, which fade. Short trails therefore win over long ones."
MOTHS = "Moths steer by the moon at night. Street lamps trap them in endless circles."
PAPERS = (
    Paper(("1",), "Gödel’s bees: a “naïve” dance", BEES, 2019),
    Paper(("2",), 'Trails, "good" and bad; a study', ANTS, 2020),
    Paper(("3",), "Why moths circle lamps", MOTHS, 2021),
)


def reading(content, name="export", **options):
    return read_files([(name, content.encode() if isinstance(content, str) else content)], **options)


def texts(content, name="export", **options):
    return [(record.title, record.abstract) for record in reading(content, name, **options).records]


def skipped(content):
    return [(skip.place, skip.reason) for skip in reading(content).files[0].skipped]

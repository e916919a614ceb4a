"""Model-written papers, and short ways to read a text."""

import csv
import io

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
# Of a real length, for the rules that judge a column by its cells.
STUDIES = (
    (
        "Waggle dances guide foragers to distant flowers",
        "Honey bees perform waggle dances in the dark hive. We filmed foragers for a summer, and found that "
        "dances guide recruits to flowers several kilometres away.",
    ),
    (
        "Pheromone trails and the shortest path",
        "Ants mark trails with a pheromone that fades. In mazes with two bridges, colonies settled on the "
        "shortest path within an hour, unless it was opened late.",
    ),
    (
        "Why Moths Circle Street Lamps",
        "Moths tilt their backs towards the brightest light. High-speed cameras show that street lamps make "
        "them circle until dawn, whereas shielded fixtures do not.",
    ),
)


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def reading(content, name="export", **options):
    return read_files([(name, content.encode() if isinstance(content, str) else content)], **options)


def texts(content, name="export", **options):
    return [(record.title, record.abstract) for record in reading(content, name, **options).records]


def skipped(content):
    return [(skip.place, skip.reason) for skip in reading(content).files[0].skipped]

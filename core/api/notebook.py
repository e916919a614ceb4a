"""A map as the output of a notebook's cell."""

from dataclasses import replace
from html import escape

from ..render.export import export
from ..summary.topic_map import TopicMap

MOST_ABSTRACTS = 2000
"""A notebook stores its outputs, so a larger map is shown without abstracts."""
# Without allow-same-origin, the viewer can reach neither the notebook's page nor its kernel.
_SANDBOX = "allow-scripts allow-popups allow-popups-to-escape-sandbox"


def framed_viewer(topic_map: TopicMap, size: int) -> str:
    """The HTML export in a frame of its own, which needs no network or extension."""
    if len(topic_map.papers) > MOST_ABSTRACTS:
        titles = tuple(replace(paper, abstract="", columns=()) for paper in topic_map.papers)
        topic_map = replace(topic_map, papers=titles, known_space=topic_map.space)
    page = export(topic_map, "html", size).decode()
    return (
        f'<iframe title="Topic map" sandbox="{_SANDBOX}" allowfullscreen '
        f'style="width: 100%; height: 680px; border: 0" srcdoc="{escape(page)}"></iframe>'
    )

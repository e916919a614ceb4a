"""The viewer's code, and one HTML file that holds it with a map and all its papers."""

import json
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from ..analysis.marks import NO_MARKS, Marks
from ..summary.topic_map import TopicMap
from .card_text import REGULAR, SEMIBOLD
from .credits import small_print
from .escaping import one_line
from .viewer_data import ViewerData

_ASSETS = Path(__file__).with_name("viewer")
_SCRIPTS = (
    "dom", "fit", "paint", "stage", "outline", "content", "notes", "paper_item", "paper_list", "panel", "toolbar",
    "viewer",
)  # fmt: skip


@cache
def viewer_script() -> str:
    """vis-network as pyvis ships it, then the viewer, which defines `TopicScopeViewer`."""
    vis = (files("pyvis") / "lib" / "vis-9.1.2" / "vis-network.min.js").read_text("utf-8")
    own = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    without_source_map = re.sub(r"//# sourceMappingURL=.*", "", vis)
    return f'{without_source_map}\n;(() => {{\n"use strict";\n{own}\n}})();\n'


@cache
def viewer_style() -> str:
    return _asset("viewer.css") + _asset("panel.css")


def to_html(topic_map: TopicMap, size: int, marks: Marks = NO_MARKS) -> bytes:
    data = ViewerData(topic_map)
    shown = {"scene": data.scene(stands_alone=True), "size": size, "notes": data.notes(marks)}
    content = json.dumps(shown, separators=(",", ":"))
    script = viewer_script() + _asset("page.js")
    page = Template(_asset("page.html")).substitute(
        title=escape(one_line(topic_map.provenance.name) or "Topic map"),
        credits=escape(" ".join(small_print(topic_map))),
        regular=_base64(Path(REGULAR).read_bytes()),
        semibold=_base64(Path(SEMIBOLD).read_bytes()),
        style=viewer_style(),
        content=content.replace("<", "\\u003c"),
        script=script,
        script_hash=_base64(sha256(script.encode()).digest()),
    )
    return page.encode()


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def _base64(content: bytes) -> str:
    return b64encode(content).decode()

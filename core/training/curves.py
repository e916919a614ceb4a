"""Line charts of measured figures, saved as files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import TopicScopeError


@dataclass(frozen=True)
class Curve:
    x: Sequence[float]
    y: Sequence[float]
    colour: str | None = None
    dashed: bool = False
    faint: bool = False
    """Drawn thin, and left out of the legend."""


def save_curves(path: Path, curves: Mapping[str, Curve], *, title: str, x_label: str, y_label: str) -> None:
    """Draw named curves on one pair of axes. The path's suffix chooses the format, such as SVG or PNG."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, curve in curves.items():
        style = {"linewidth": 0.7, "alpha": 0.35} if curve.faint else {"linewidth": 2, "label": name}
        axes.plot(curve.x, curve.y, "--" if curve.dashed else "-", color=curve.colour, **style)
    axes.set(title=title, xlabel=x_label, ylabel=y_label)
    axes.set_ylim(bottom=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with rc_context({"svg.hashsalt": "topicscope"}):  # with no date, the same figures give the same file
            figure.savefig(path, dpi=150, metadata={"Date": None})
    except OSError as error:
        raise TopicScopeError(f"Could not write {path}: {error.strerror}. Choose another folder.") from error

"""The results of an experiment as tables and figures."""

from collections.abc import Mapping
from pathlib import Path

from ..curves import Curve, save_curves
from .baselines import BASELINES
from .experiments import DEFAULT, PAPER, Results
from .validation import Curves

METRICS = ("precision", "match")


def tables(rows: Mapping[str, Curves]) -> str:
    """A table for each metric, with a column for each n."""
    width = max(map(len, rows))
    lines = []
    for metric in METRICS:
        values = {name: getattr(curves, metric) for name, curves in rows.items()}
        sizes = range(1, max(map(len, values.values())) + 1)
        lines += ["", f"{metric + '@n':{width}}" + "".join(f"{size:7}" for size in sizes)]
        lines += [
            f"{name:{width}}" + "".join(f"{value:7.3f}" for value in row) for name, row in values.items()
        ]
    return "\n".join(lines[1:])


def save_figures(results: Results, folder: Path) -> list[Path]:
    """The paper's two figures, with the second baseline and the default method added."""
    first, *middle, last = results.by_iteration[PAPER]
    paths = [folder / f"{metric}.svg" for metric in METRICS]
    for metric, path in zip(METRICS, paths, strict=True):
        lines = {
            **{
                f"{PAPER} {number}": _line(one, metric, "darkorange", faint=True)
                for number, one in enumerate(middle)
            },
            **{
                name: _line(results.curves[name], metric, "black", dashed=bool(number))
                for number, name in enumerate(BASELINES)
            },
            f"{PAPER}, iteration 1": _line(first, metric, "grey", dashed=True),
            f"{PAPER}, iteration {len(middle) + 2}": _line(last, metric, "darkorange"),
            DEFAULT: _line(results.curves[DEFAULT], metric, "royalblue"),
        }
        title = f"{metric.capitalize()}@n on held-out collections"
        save_curves(path, lines, title=title, x_label="n, the number of topics", y_label=f"{metric}@n")
    return paths


def _line(curves: Curves, metric: str, colour: str, dashed: bool = False, faint: bool = False) -> Curve:
    values = getattr(curves, metric)
    return Curve(range(1, len(values) + 1), values, colour, dashed, faint)

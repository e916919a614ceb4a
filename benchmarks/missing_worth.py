"""Fit the worth of topics again: `python -m benchmarks.missing_worth INDEX > core/missing/worth.json`."""

import json
import sys

from topicscope.core.commands.real_data import real_data
from topicscope.core.training.missing.worth_fitting import fit_worth
from topicscope.core.wikipedia.index import open_index


def main(index: str) -> None:
    fitted = fit_worth(real_data("collections").parent, open_index(index))
    print(f"{fitted.labels_used} labels, held-out AUC {fitted.held_out_auc:.3f}", file=sys.stderr)
    print(json.dumps({"version": 1, "weights": fitted.weights}, indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])

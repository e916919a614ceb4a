"""Placing new papers on a map. Run `python -m benchmarks.placement INDEX|none`.

Each collection is mapped without a fifth of its papers, which are then placed. Every group that people made is
matched with a topic on the mapped papers alone, and its F1 is taken on the mapped and on the placed papers.
"""

import json
import sys
import warnings

import numpy as np
from numpy.typing import NDArray

import topicscope as ts
from benchmarks.reading import SHARED

SIZE = 20


def f1(found: NDArray[np.bool_], wanted: NDArray[np.bool_]) -> NDArray[np.float64]:
    return 2 * (found & wanted).sum(axis=-1) / np.maximum(found.sum(axis=-1) + wanted.sum(), 1)


def scores(collection: dict, provider: str) -> NDArray[np.float64]:
    new = collection["papers"][::5]
    topic_map = ts.build_map([paper for paper in collection["papers"] if paper not in new], provider)
    names = topic_map.topics_frame(SIZE).name[1:]
    tables = (topic_map.papers_frame(SIZE), topic_map.place(new, SIZE))
    found = [
        np.array([[name in topics for topics in table.all_topics] for name in names]) for table in tables
    ]
    pairs = []
    for group in collection["groups"]:
        wanted = [table.id.isin(group["papers"]).to_numpy() for table in tables]
        if wanted[1].any():
            topic = f1(found[0], wanted[0]).argmax()
            pairs.append([f1(one[topic], truth) for one, truth in zip(found, wanted, strict=True)])
    return np.mean(pairs, axis=0)


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)
    results = [
        scores(json.loads(path.read_bytes()), sys.argv[1]) for path in sorted(SHARED.glob("themes/*.json"))
    ]
    mapped, placed = np.mean(results, axis=0)
    print(
        f"F1 over {len(results)} collections: {mapped:.2f} for mapped papers, {placed:.2f} for placed ones."
    )

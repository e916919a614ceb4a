"""The collections that speed is measured on, as JSON Lines files."""

import gzip
import json
import random
from pathlib import Path
from typing import Any

from topicscope.core.commands.real_data import real_data

SIZES = (100, 1_000, 10_000, 50_000)
Record = dict[str, Any]


def workload(size: int, folder: Path) -> list[Path]:
    """The ten mas-* collections for 100, and otherwise arXiv papers on machine learning.

    Beyond the 10,000 real ones, papers are spliced from halves of two, from all of arXiv's fields too.
    """
    if size == 100:
        return sorted(real_data("collections").glob("mas-*.jsonl"))
    records = _arxiv("machine-learning")
    if size > len(records):
        records += _arxiv("all-fields")
        choose = random.Random(0).sample
        records += [_spliced(number, *choose(records, 2)) for number in range(size - len(records))]
    path = folder / f"papers-{size}.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records[:size]), encoding="utf-8")
    return [path]


def _arxiv(field: str) -> list[Record]:
    with gzip.open(real_data(f"collections/arxiv-{field}-10000.jsonl.gz")) as lines:
        return [json.loads(line) for line in lines]


def _spliced(number: int, first: Record, second: Record) -> Record:
    def halves(field: str, separator: str) -> str:
        start, end = (record[field].split(separator) for record in (first, second))
        return separator.join(start[: len(start) // 2] + end[len(end) // 2 :])

    title, abstract = halves("title", " "), halves("abstract", ". ")
    return {"id": f"spliced-{number}", "title": title, "abstract": abstract, "year": first["year"]}

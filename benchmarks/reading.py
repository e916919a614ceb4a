"""Reading: counts on real exports, and speed in each format. Run `python -m benchmarks.reading`."""

import csv
import os
import time
from pathlib import Path

from tests.papers.writers import WRITERS
from topicscope.core.papers.read import read_files

SHARED = Path(os.environ.get("TOPICSCOPE_TEST_DATA", "../shared"))


def count_exports() -> None:
    with (SHARED / "exports" / "expected.tsv").open(encoding="utf-8") as table:
        expected = list(csv.DictReader(table, delimiter="\t"))
    right = 0
    for row in expected:
        (report,) = read_files([SHARED / "exports" / row["file"]]).files
        if (report.records, report.abstracts) == (int(row["records"]), int(row["with_abstract"])):
            right += 1
        else:
            print(f"Expected {row['records']} and {row['with_abstract']}. {report.summary}")
    print(f"{right} of {len(expected)} exports give the expected numbers of records and abstracts.\n")


def seconds_to_read(name: str, data: bytes, repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        read_files([(name, data)])
        times.append(time.process_time() - start)
    return min(times)


def time_formats() -> None:
    papers = read_files([SHARED / "collections" / "arxiv-all-fields-10000.jsonl.gz"]).records
    print("| Format | 100 papers (ms) | 10,000 papers (s) | Times JSON Lines |\n|---|---|---|---|")
    seconds = {}
    for name, write in WRITERS.items():
        small = seconds_to_read(name, write(papers[:100]), repeats=3)
        seconds[name] = seconds_to_read(name, write(papers), repeats=1)
        print(
            f"| {name} | {1000 * small:.1f} | {seconds[name]:.2f} | {seconds[name] / seconds['JSON Lines']:.1f} |"
        )


if __name__ == "__main__":
    count_exports()
    time_formats()

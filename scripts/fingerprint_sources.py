"""Record which collections the shipped summary model learned from. Run it when they change."""

import json
from pathlib import Path

from topicscope.core.commands.real_data import real_data
from topicscope.core.papers.paper import Paper
from topicscope.core.training.same_papers import SHIPPED_FINGERPRINTS, fingerprint, paper_hashes

SOURCES = {"summaries/labelled": "documents", "themes": "papers"}


def fingerprint_file(path: Path, key: str) -> str:
    records = json.loads(path.read_bytes())[key]
    papers = (Paper((str(number),), record["title"]) for number, record in enumerate(records))
    return " ".join(fingerprint(paper_hashes(papers)))


if __name__ == "__main__":
    fingerprints = {
        path.stem: fingerprint_file(path, key)
        for folder, key in SOURCES.items()
        for path in sorted(real_data(folder).glob("*.json"))
    }
    SHIPPED_FINGERPRINTS.write_text(json.dumps(fingerprints, indent=2) + "\n", encoding="utf-8")

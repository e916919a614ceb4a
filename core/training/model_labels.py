"""Model-labelled judgements of the phrases in real collections.

The collections are other people's work, so the files in `labels/` hold a digest in place of each phrase. Fitting
finds the phrases in the collections again, and looks their digests up.
"""

import csv
from functools import cache
from hashlib import blake2b
from pathlib import Path


def digest(text: str) -> str:
    """
    >>> len(digest("Honey bee")), digest("Honey bee") == digest("Honey bees")
    (10, False)
    """
    return blake2b(text.encode(errors="replace"), digest_size=5).hexdigest()


@cache
def read_labels(name: str) -> list[dict[str, str]]:
    """The rows of a table. Its lines that start with # say what was judged."""
    lines = (Path(__file__).with_name("labels") / f"{name}.tsv").read_text("utf-8").splitlines()
    return list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))

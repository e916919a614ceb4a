"""The Python API's share of `benchmarks.speed`, run in a process of its own so that its memory can be told.

    python -m benchmarks.speed_api map|features|yardstick INDEX FILE...

Prints the seconds that each piece of work took, as the mean over the files, in JSON.
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

lazy from sklearn.decomposition import NMF
lazy from sklearn.feature_extraction.text import TfidfVectorizer

from topicscope.core.commands.real_data import real_data
from topicscope.core.papers.read import read_files
from topicscope.core.pipeline import build_map, link_papers
from topicscope.core.summary.grow import grow
from topicscope.core.wikipedia.index import open_index
from topicscope.core.wikipedia.provider import Provider
lazy from topicscope import find_missing
lazy from topicscope.core.analysis.compare import compare
lazy from topicscope.core.analysis.edit import Edit, OwnTopic
lazy from topicscope.core.analysis.find import find_papers
lazy from topicscope.core.analysis.overlap import overlap
lazy from topicscope.core.analysis.revise import View, revise
lazy from topicscope.core.analysis.trends import topic_trends
lazy from topicscope.core.library.collections import save_collection, stored_map
lazy from topicscope.core.render.export import FORMATS, export

seconds: dict[str, float] = defaultdict(float)


@contextmanager
def timed(work: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds[work] += time.perf_counter() - start


def yardstick(file: Path, _: Provider) -> None:
    texts = [paper.text for paper in read_files([file]).papers]
    with timed("Yardstick"):
        weights = TfidfVectorizer(stop_words="english", ngram_range=(1, 2), min_df=2).fit_transform(texts)
        NMF(8, random_state=0).fit(weights)


def map_file(file: Path, index: Provider) -> None:
    with timed("File to summary of 8"):
        topic_map = build_map(read_files([file]).papers, index, size=8)
    with timed("Growing on to 50"):
        grow(topic_map.graph, 50)


def features(file: Path, index: Provider) -> None:
    with timed("Read"):
        papers = read_files([file]).papers
    with timed("Link"):
        link_papers(papers, index)
    with timed("Missing topics of every paper, linking included"):
        find_missing(papers, index)
    topic_map = build_map(papers, index)
    with timed("Save"):
        id = save_collection(topic_map)
    with timed("Reopen"):
        stored_map(id)
    second = topic_map.graph.topics[topic_map.summary.sequence[1]].title
    with timed("Regrow after an edit"):
        revise(topic_map, [Edit("hide", second)])
    with timed("Open a topic as a map"):
        part = revise(topic_map, view=View((second,)))
    with timed("Find papers"):
        find_papers(topic_map, "neural network")
    with timed("Add an own topic"):
        revise(topic_map, [Edit("own", scheme=(OwnTopic("Medical imaging"),))])
    with timed("Overlap table"):
        overlap(topic_map.graph, topic_map.summary.sequence[1:20], topic_map.summary.sequence[1:20])
    with timed("Trends"):
        topic_trends(topic_map, topic_map.summary.sequence)
    with timed("Compare"):
        compare(topic_map, part)
    for format in FORMATS:
        with timed(f"Export {format}"):
            export(topic_map, format, 20)


def main(part: str, index_folder: str, *files: str) -> None:
    work = {"map": map_file, "features": features, "yardstick": yardstick}[part]
    index = open_index(Path(index_folder))
    # Papers of another field load the code. No file that is timed is seen twice.
    work(real_data("collections/dark-matter.jsonl"), index)
    seconds.clear()
    for file in files:
        work(Path(file), index)
    print(json.dumps({name: total / len(files) for name, total in seconds.items()}))


if __name__ == "__main__":
    main(*sys.argv[1:])

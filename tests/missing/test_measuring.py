import csv
import io
import json
import shutil
from pathlib import Path

from topicscope.core.example import example_papers, example_provider
from topicscope.core.files import home
from topicscope.core.library.ratings import Sheet, rated_precision, save_rating, saved_ratings
from topicscope.core.missing.identity import content_hash
from topicscope.core.papers.paper import Paper
from topicscope.core.training.missing.evaluation import Trial, curves_of, removed_topics


def test_curves_of_a_list_that_can_be_checked_by_eye():
    curves = curves_of([Trial(["a", "b", "c"], hidden={"a", "z"}, gone={"b"})])
    assert curves.recall[:2] == [0.5, 0.5]
    assert curves.precision[:2] == [1, 0.5]
    assert curves.soft_precision[:4] == [1, 1, 2 / 3, 0.5]


def test_removed_topics_come_back_more_often_than_by_popularity():
    trials = removed_topics(example_papers(), example_provider(), ["similar", "ridge", "popular"])
    recall = {method: curves_of(one).recall[2] for method, one in trials.items()}
    assert min(recall["similar"], recall["ridge"]) > recall["popular"]


def test_ratings_give_each_method_its_precision():
    sheet = Sheet("first", "paper", "collection")
    save_rating(sheet, "Orbit", ["ridge", "pca"], True)
    save_rating(sheet, "Tide", ["pca"], True)
    save_rating(sheet, "Tide", ["pca"], False)
    assert {one.method: one.precision for one in rated_precision()} == {"ridge": 1, "pca": 0.5}


def test_ratings_that_the_first_release_stored_still_belong_to_their_paper():
    home().mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "released" / "ratings.sqlite", home())
    paper = Paper(("1",), "Bees", "They dance.")
    sheet = Sheet("First", f"{content_hash(paper):016x}", "collection")
    assert saved_ratings(sheet) == {"Honey": True, "Wasp": False}
    save_rating(sheet, "Pollen", ["similar"], True)
    assert {one.method: one.precision for one in rated_precision()} == {"similar": 1, "ridge": 1, "pca": 0.5}


def test_the_command_gives_a_line_for_each_paper_best_first(cli):
    lines = [
        json.loads(line)
        for line in cli("missing", "--example", "--top", 3, "--format", "json").out.splitlines()
    ]
    assert [line["id"] for line in lines] == [paper.id for paper in example_papers()]
    scores = [[topic["score"] for topic in line["missing"]] for line in lines]
    assert max(map(len, scores)) == 3
    assert all(one == sorted(one, reverse=True) for one in scores)
    texts = {paper.id: paper.text for paper in example_papers()}
    for topic in (topic for line in lines for topic in line["missing"]):
        assert "most similar papers discuss it" in topic["reason"]
        assert topic["sentence"].strip("…") in texts[topic["discussed_in"][0]]


def test_linked_records_are_held_against_a_file_and_stay_text_in_a_spreadsheet(cli, tmp_path):
    known = [{"id": f"known {n}", "topics": ["Comet", "=Orbit()", f"Star {n}"]} for n in range(12)]
    (tmp_path / "known.jsonl").write_text("\n".join(map(json.dumps, known)))
    (tmp_path / "new.jsonl").write_text(json.dumps({"id": "new", "topics": ["Comet"]}))
    options = "--wikipedia", "none", "--background", tmp_path / "known.jsonl", "--format", "csv"
    _, row = csv.reader(io.StringIO(cli("missing", tmp_path / "new.jsonl", *options).out))
    assert "'=Orbit()" in row

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.papers.samples import STUDIES
from topicscope.core.papers.duplicates import merge_duplicates
from topicscope.core.papers.paper import Paper
from topicscope.core.papers.read import read_files

LONG = "Waggle dances of honey bees"
(_, DANCES), (_, TRAILS), _ = STUDIES
DOI = {"doi": "10.1/a"}
NAMESAKE = {"title": LONG, "year": 2020}


def groups(*records):
    papers = merge_duplicates(Paper((str(n),), **record) for n, record in enumerate(records))
    return ["".join(paper.ids) for paper in papers]


def json_lines(name, *records):
    return name, "\n".join(map(json.dumps, records)).encode()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"title": "Bees", "doi": "10.1/a"}, {"title": "Bees: a study", "doi": "10.1/A"}),
        (
            {"title": LONG, "year": 2020, "doi": "10.1/a"},
            {"title": "WAGGLE DANCES OF HONEY-BÉES.", "year": 2020},
        ),
        ({"title": LONG, "year": 2020}, {"title": LONG}),
        (DOI | {"title": LONG}, DOI | {"abstract": DANCES}),
        (
            DOI | {"title": "[Bee dances]", "authors": ("Li A",)},
            DOI | {"title": "Bienentanz", "authors": ("Li, Ana",)},
        ),
        (NAMESAKE | {"abstract": DANCES}, NAMESAKE | {"abstract": DANCES[:90] + "…"}),
        (
            NAMESAKE | {"abstract": DANCES, "authors": ("Müller J",)},
            NAMESAKE | {"abstract": DANCES, "authors": ("Mueller J",)},
        ),
        (NAMESAKE | {"authors": ("VAN ROY JB",)}, NAMESAKE | {"authors": ("Jan B. van Roy", "Ana Li")}),
        ({"title": "Editorial", "abstract": "Bees."}, {"title": "Editorial", "abstract": "Bees."}),
        (
            {"title": "Bees", "year": 2020, "authors": ("Li, A.",)},
            {"title": "Bees", "year": 2020, "authors": ("Ana Li",)},
        ),
    ],
)
def test_one_paper(one, other):
    assert groups(one, other) == ["01"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"title": LONG, "year": 2020, "doi": "10.1/a"}, {"title": LONG, "year": 2020, "doi": "10.1/b"}),
        ({"title": LONG, "year": 2020}, {"title": LONG, "year": 2021}),
        ({"title": "Editorial", "year": 2020, "authors": ("Li",)},) * 2,
        ({"title": "Reply to the letter to the editor", "year": 2020},) * 2,
        (
            {"title": "Bees", "year": 2020, "abstract": "One."},
            {"title": "Bees", "year": 2020, "abstract": "Two."},
        ),
        (
            {"title": "Bees", "doi": "10.1/a", "authors": ("Li A",)},
            {"title": "Ants", "doi": "10.1/a", "authors": ("Roy A",)},
        ),
        ({"topics": ("Bee",)},) * 2,
        (DOI | {"title": "Bees at dusk"}, DOI | {"title": "Ants in mazes"}),
        (
            DOI | {"title": f"{LONG}, part I", "authors": ("Li",)},
            DOI | {"title": f"{LONG}, part II", "authors": ("Li",)},
        ),
        (DOI | {"title": "Poster", "abstract": DANCES}, DOI | {"title": "Poster", "abstract": TRAILS}),
        (
            DOI | {"title": "Bees", "abstract": DANCES, "authors": ("Li",)},
            DOI | {"title": "Ants", "abstract": TRAILS, "authors": ("Li",)},
        ),
        (NAMESAKE | {"abstract": DANCES}, NAMESAKE | {"abstract": TRAILS}),
        (NAMESAKE | {"authors": ("Wei Zhang",)}, NAMESAKE | {"authors": ("Wei Li",)}),
        (
            NAMESAKE | {"abstract": DANCES, "authors": ("Wang, L.",)},
            NAMESAKE | {"abstract": TRAILS, "authors": ("Wang, Y.",)},
        ),
    ],
)
def test_two_papers(one, other):
    assert groups(one, other) == ["0", "1"]


def test_a_record_between_two_dois_joins_neither():
    record = {"title": LONG, "year": 2020}
    assert groups(record | {"doi": "10.1/a"}, record, record | {"doi": "10.1/b"}, record) == ["0", "13", "2"]


def test_a_bare_record_does_not_join_two_different_papers():
    assert groups(NAMESAKE | {"abstract": DANCES}, NAMESAKE, NAMESAKE | {"abstract": TRAILS}) == [
        "0",
        "1",
        "2",
    ]


def test_duplicates_are_found_within_a_whole_supplement():
    records = [Paper(str(n), f"Hive {n // 2}" + "." * (n % 2), doi="10.1/a") for n in range(200)]
    assert [len(paper.ids) for paper in merge_duplicates(records)] == [2] * 100


def test_types_and_the_user_s_cells_survive_merging():
    one = Paper("a", LONG, work_type="article", columns={"Title": LONG, "Verdict": "keep", "Read": ""})
    other = Paper("b", LONG, work_type="review", columns={"Title": LONG, "Verdict": "drop", "Read": "yes"})
    (paper,) = merge_duplicates([one, other])
    assert paper.work_type == "review"
    assert dict(paper.columns) == {"Title": LONG, "Verdict": "drop; keep", "Read": "yes"}


def test_the_fullest_record_is_kept_and_filled():
    short = Paper(("a",), LONG.upper(), "Bees.", 2020, venue="Apis", citations=9, retracted=True)
    full = Paper(("b", "c"), LONG, "Bees dance.", 2020, citations=3)
    merged = Paper(("a", "b", "c"), LONG, "Bees dance.", 2020, venue="Apis", citations=9, retracted=True)
    assert merge_duplicates([short, full]) == (merged,)


RECORDS = st.fixed_dictionaries(
    {
        "title": st.sampled_from([LONG, LONG.lower(), "Editorial", "Bees"]),
        "abstract": st.sampled_from(["", "One.", DANCES, TRAILS]),
        "year": st.sampled_from([None, 2020, 2021]),
        "doi": st.sampled_from(["", "", "10.1234/a", "10.1234/b"]),
        "authors": st.sampled_from([(), ("Li, A",), ("Roy, B",)]),
    }
)


@given(st.lists(RECORDS, max_size=12), st.randoms(use_true_random=False))
def test_merging_ignores_order_keeps_ids_and_never_joins_dois(fields, random):
    records = [Paper((str(n),), **record) for n, record in enumerate(fields)]
    papers = merge_duplicates(records)
    assert set(papers) == set(merge_duplicates(random.sample(records, len(records))))
    assert sorted(int(id_) for paper in papers for id_ in paper.ids) == list(range(len(records)))
    assert all(records[int(id_)].doi in ("", paper.doi) for paper in papers for id_ in paper.ids)


@given(st.lists(st.tuples(RECORDS, st.sampled_from(["0", "1", "a:0", "0#2", None])), min_size=2, max_size=10))
def test_an_id_names_one_paper(pairs):
    records = [record | {"id": id_} for record, id_ in pairs]
    papers = read_files([json_lines("a", *records[::2]), json_lines("b", *records[1::2])]).papers
    ids = [id_ for paper in papers for id_ in paper.ids]
    assert len(ids) == len(set(ids))


def test_ids_are_qualified_only_where_files_disagree():
    one = json_lines("a", {"id": "0", "title": "Bees"}, {"id": "1", "title": "Moths"})
    other = json_lines("b", {"id": "0", "title": "Ants"}, {"id": "1", "title": "Moths"}, {"title": "Wasps"})
    for files in ([one, other], [other, one]):
        ids = {paper.title: paper.ids for paper in read_files(files).papers}
        assert ids == {"Bees": ("a:0",), "Ants": ("b:0",), "Moths": ("1",), "Wasps": ("2",)}


def test_records_without_ids_are_numbered_across_files():
    files = [json_lines(name, {"title": f"{name}x"}, {"title": f"{name}y"}) for name in "ab"]
    assert [record.id for record in read_files(files).records] == ["0", "1", "2", "3"]

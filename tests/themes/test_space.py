import numpy as np
import pytest
from sklearn.decomposition import PCA

from tests.graph.small import SUBJECTS, papers_on
from topicscope.core.text.tokens import tokenize
from topicscope.core.themes.groups import cluster, f1_scores, representatives
from topicscope.core.themes.space import PaperSpace, build_space
from topicscope.core.themes.term_counts import count_terms

TEXTS = [paper.text for subject in SUBJECTS for paper in papers_on(subject)]
SUBJECT_OF = np.arange(len(TEXTS)) // 15
KEYS = tokenize(TEXTS).text_hashes


@pytest.fixture(scope="module")
def space():
    return build_space(tokenize(TEXTS))


def test_terms_are_words_and_pairs_with_titles_counted_three_times():
    found = count_terms(tokenize(["Honey bees\nThe honey, bees", "Wasps\nA honey bee and honey bees"]), 2)
    counts = dict(zip(found.names, found.counts.toarray().T.tolist(), strict=True))
    assert counts == {"honey": [4, 2], "bees": [4, 2], "honey bees": [3, 2]}


def test_the_leading_axes_are_those_of_an_exact_pca(space):
    words = [" " not in term for term in space.terms]
    exact = PCA(3, svd_solver="full").fit(space.weights.toarray()[:, words]).components_
    assert np.linalg.svd(exact @ space.axes[words, :3])[1] == pytest.approx(1, abs=0.01)


def test_a_text_is_placed_where_the_same_paper_stands(space):
    placed = space.place([TEXTS[7], "nothing known here"])
    assert placed.vectors[0] == pytest.approx(space.vectors[7], abs=1e-4)
    assert space.likeness(placed).max(axis=1) == pytest.approx([1, 0], abs=1e-4)


def test_the_most_central_papers_and_the_telling_terms_are_a_subjects_own(space):
    bees = np.flatnonzero(SUBJECT_OF == 3)
    assert set(np.argsort(-space.centrality(bees[:5]))[:15]) == set(bees)
    assert space.telling_terms(bees)[0] == "honey bee"


def test_a_stored_space_comes_back_whole(space):
    stored = PaperSpace.from_bytes(space.to_bytes())
    assert stored.terms == space.terms and (stored.weights != space.weights).nnz == 0
    assert np.array_equal(stored.place(TEXTS[:2]).vectors, space.place(TEXTS[:2]).vectors)


@pytest.mark.parametrize("texts", [[""], ["bees"], ["bees", "bees"], ["bees", "wasps"]])
def test_collections_too_small_for_axes_have_a_space_and_no_groups(texts):
    small = build_space(tokenize(texts))
    assert np.isfinite(small.likeness(small)).all()
    assert not len(cluster(small.vectors, KEYS).groups)


def test_the_pool_holds_every_subject(space):
    pool = cluster(space.vectors, KEYS)
    assert f1_scores(np.arange(4)[:, None] == SUBJECT_OF, pool.groups).max(axis=1).tolist() == [1] * 4


def test_groups_of_a_sample_extend_to_the_other_papers(space, monkeypatch):
    monkeypatch.setattr("topicscope.core.themes.groups.MAX_SAMPLE", 40)
    order = np.argsort(KEYS)
    vectors, subjects = space.vectors[order], np.arange(4)[:, None] == SUBJECT_OF[order]
    pool = cluster(vectors, KEYS[order])
    assert len(pool.sample) == 40
    assert f1_scores(pool.extend(subjects[:, pool.sample], vectors), subjects).diagonal().min() > 0.85


def test_dropping_a_paper_leaves_most_groups_as_they_were():
    """The points have no groups of their own, so only equal starts can give equal groups."""
    points = np.random.default_rng(0).standard_normal((200, 32), np.float32)
    keys = np.arange(200, dtype=np.uint64) * 7919
    whole, fewer = cluster(points, keys), cluster(points[1:], keys[1:])
    assert np.median(f1_scores(whole.groups[:, 1:], fewer.groups).max(axis=1)) > 0.95


def test_a_representative_is_not_chosen_for_what_another_covers():
    fit = np.array([[1, 1, 0], [1, 0.9, 0], [0, 0, 1]], np.float32)
    assert representatives(fit, np.ones(3, np.float32), 2) == [0, 2]

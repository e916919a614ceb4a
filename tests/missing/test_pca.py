import numpy as np
import pytest
from scipy.sparse import csr_array

from topicscope.core.missing.models.pca import choose_dimensions, eigenspace


@pytest.mark.parametrize("dimensions", [1, 4, 12])
def test_the_sparse_gain_equals_that_of_a_dense_pca(dimensions):
    matrix, queries = np.split(np.random.default_rng(0).random((45, 60)) < 0.25, [40])
    weights = np.log(len(matrix) / matrix.sum(axis=0))
    mean = (matrix * weights).mean(axis=0)
    axes = np.linalg.svd(matrix * weights - mean)[2][:dimensions]
    expected = (queries * weights - mean) @ axes.T @ axes + mean - queries * weights
    assert eigenspace(csr_array(matrix), dimensions).gain(csr_array(queries)) == pytest.approx(
        expected, abs=1e-3
    )


def test_there_are_no_more_eigenarticles_than_the_rank():
    assert len(eigenspace(csr_array(np.tile(np.eye(3, dtype=bool), (5, 1))), 10).eigenarticles) == 2


def test_k_follows_the_number_of_subjects():
    def chosen(subjects):
        rng = np.random.default_rng(0)
        own = rng.integers(subjects, size=(400, 1)) == np.repeat(np.arange(subjects), 12)
        return choose_dimensions(csr_array(own & (rng.random(own.shape) < 0.6)))

    assert chosen(4) <= 8 < 12 <= chosen(20)

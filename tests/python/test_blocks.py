"""Minimisation by blocks of variables."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rootward as rw

MATRIX = np.random.default_rng(0).normal(size=(5, 4))


def rank_one(x):
    return np.sum((np.outer(x[:5], x[5:]) - MATRIX) ** 2)


def by_blocks(f, x0, blocks, **keywords):
    return rw.minimize(f, x0, method="block-newton", blocks=blocks, **keywords)


def test_every_way_to_name_blocks_gives_the_same_solve():
    mask = np.arange(9) < 5
    forms = [range(5), slice(5, None)], [mask, ~mask], [0] * 5 + [4] * 4, ~mask, 2.0 - mask
    results = [by_blocks(rank_one, np.ones(9), blocks) for blocks in forms]
    assert results[0].success
    assert results[0].objective == pytest.approx(np.sum(np.linalg.svd(MATRIX)[1][1:] ** 2))
    for result in results:
        assert_array_equal(result.x, results[0].x)


def test_damping_reaches_what_the_plain_iteration_cannot():
    def f(x):
        return np.sum(np.hypot(1, x - 1)) + 0.01 * (x[0] - x[1]) ** 2

    assert_allclose(by_blocks(f, [9, -7], [0, 1]).x, 1, atol=1e-6)
    assert not by_blocks(f, [9, -7], [0, 1], step_size=1, max_iterations=200).success


def test_a_point_that_each_block_accepts_is_not_yet_a_minimum():
    saddle = by_blocks(lambda x: x @ x - 3 * x[0] * x[1] + (x @ x) ** 2, [0, 0], [0, 1])
    assert saddle.objective == pytest.approx(-1 / 16)
    valley = by_blocks(lambda x: 1e13 * (x[0] - x[1]) ** 2 + (x.sum() - 2) ** 2, [3, 3], [0, 1])
    assert_allclose(valley.x, 1, atol=1e-6)


def test_large_blocks_need_only_gradients():
    def grad(x):
        return 3 * x - np.roll(x, 1) - np.roll(x, -1) + x**3 - 2

    def f(x):
        return np.sum(1.5 * x * x - x * np.roll(x, 1) + x**4 / 4 - 2 * x)

    result = by_blocks(f, np.zeros(2000), np.arange(2000) // 1000, grad=grad)
    assert result.success
    assert_allclose(result.x, 1, atol=1e-10)


def test_spectral_radius():
    def radius(coupling):
        hessian = np.array([[1e-12, coupling], [coupling, 1e12]])
        return rw.block_spectral_radius(
            lambda x: x @ hessian @ x / 2, [0, 0], [0, 1], hess=lambda _: hessian
        )

    assert_allclose([radius(0.5), radius(2)], [0.25, 4])
    assert rw.block_spectral_radius(np.prod, [0, 0], [0, 1], hess=lambda _: 1 - np.eye(2)) == np.inf
    with pytest.raises(ArithmeticError, match="NaN"):
        rw.block_spectral_radius(lambda x: np.nan, [0, 0], [0, 1])


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        ([[0, 1], [1, 2]], "variable 1 is in 2 blocks"),
        ([[0], [1]], "variable 2 is in 0 blocks"),
        ([[0, 1], [3]], "outside"),
        ([0, 1], "one for each variable"),
        ([0, 0.5, 1], "integers"),
        (None, "no blocks"),
    ],
)
def test_bad_blocks_are_refused(blocks, cause):
    with pytest.raises(ValueError, match=cause):
        by_blocks(lambda x: x @ x, [1, 2, 3], blocks)

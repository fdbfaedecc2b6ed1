import runpy
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, aslinearoperator

import rootward as rw

FORMS = [np.ascontiguousarray, np.asfortranarray, sparse.coo_matrix, aslinearoperator]


def second_difference(n, *, is_free=False):
    diagonal = np.full(n, 2.0)
    diagonal[[0, -1]] -= is_free
    return sparse.diags([-np.ones(n - 1), diagonal, -np.ones(n - 1)], [-1, 0, 1], format="csr")


def laplacian(side, *, is_free=False):
    line = second_difference(side, is_free=is_free)
    return sparse.kronsum(line, line, format="csr")


def relative(x, expected):
    return np.linalg.norm(x - expected) / np.linalg.norm(expected)


def random_matrix(rng):
    m, n = rng.integers(2, 70, 2)
    m = rng.choice([m, n])
    rank = rng.integers(1, min(m, n) + 1)
    return [
        rng.normal(size=(m, n)),
        rng.normal(size=(m, rank)) @ rng.normal(size=(rank, n)),
        rng.integers(1, 4, (m, n)) * (rng.random((m, n)) < 2.5 / n) + np.eye(m, n),
        rng.integers(1, 4, (m, n)) * (rng.random((m, n)) < 2.5 / n) * 1.0,
        second_difference(n, is_free=True).toarray(),
        3 * np.eye(m, n) - np.eye(m, n, 1) - np.eye(m, n, -1),
    ][rng.integers(6)]


@pytest.mark.parametrize("form", FORMS)
def test_no_scaling_changes_the_verdict(form):
    rng = np.random.default_rng(0)
    for _ in range(100):
        a = random_matrix(rng)
        m, n = a.shape
        rank = np.linalg.matrix_rank(a)
        is_consistent = rank == m or rng.random() < 0.5
        b = a @ rng.normal(size=n) if is_consistent else rng.normal(size=m)
        expected = np.linalg.pinv(a, 1e-13) @ b
        status = rw.Status.OK if is_consistent else rw.Status.NO_ROOT_FOUND
        plain = rw.solve_linear(form(a), b)
        assert plain.status is status
        assert np.allclose(plain.x, expected, atol=1e-9)

        rows, columns = 10 ** rng.uniform(-12, 12, m), 10 ** rng.uniform(-12, 12, n)
        scaled = rw.solve_linear(form(rows[:, None] * a * columns), rows * b)
        assert scaled.status is status
        if is_consistent and rank == n:
            assert relative(scaled.x * columns, expected) < 1e-10


def test_singular_sparse_systems_in_wild_units_keep_their_least_norm():
    gave_way = 0
    for seed in range(300):
        rng = np.random.default_rng(seed)
        a = rng.integers(1, 4, (100, 100)) * (rng.random((100, 100)) < 0.025)
        b = a @ rng.normal(size=100)
        result = rw.solve_linear(a * 10 ** rng.uniform(-12, 12, 100), b)
        assert result.success
        assert result.residual_norm < 1e-8 * np.linalg.norm(b)
        gave_way += "least norm" in result.message
    assert gave_way < 15


def test_the_least_squares_answer_is_in_the_users_units():
    rng = np.random.default_rng(1)
    a = rng.normal(size=(30, 6)) @ rng.normal(size=(6, 10))
    a *= np.logspace(-2, 2, 30)[:, None] * np.logspace(2, -2, 10)
    b = rng.normal(size=30)
    result = rw.solve_linear(a, b)
    assert result.status is rw.Status.NO_ROOT_FOUND
    assert result.rank == 6
    assert relative(result.x, np.linalg.pinv(a, 1e-13) @ b) < 1e-9


@pytest.mark.parametrize("size", [1e-300, 1e-160, 1, 1e160, 1e300])
def test_any_magnitude_and_the_nearest_answer(size):
    result = rw.solve_linear(size * np.array([[1, 1], [2, 2]]), [2 * size, 4 * size], x0=[4, 0])
    assert result.success
    assert np.allclose(result.x, [3, -1], rtol=1e-14)


def test_ill_conditioned_matrices_that_lapack_solves():
    ladder = np.eye(80) - 2 * np.eye(80, k=1)
    assert np.array_equal(rw.solve_linear(ladder, np.eye(80)[-1]).x, 2.0 ** np.arange(79, -1, -1))
    for a in linalg.hilbert(10), linalg.hilbert(30), np.vander(np.linspace(0, 1, 15)):
        b = a.sum(axis=1)
        result = rw.solve_linear(a, b)
        assert result.success
        assert result.residual_norm < 1e-14 * np.linalg.norm(b)
    assert not rw.solve_linear(linalg.hilbert(30), (-1.0) ** np.arange(30)).success


def test_input_in_any_form():
    expected = rw.solve_linear(np.array([[2.0, 1], [1, 3]]), np.array([3.0, 5])).x
    strided = np.array([[2.0, 0, 1], [1, 0, 3]])[:, ::2]
    for a in [[2, 1], [1, 3]], strided, strided.astype(np.float32), sparse.lil_array(strided):
        assert np.array_equal(rw.solve_linear(a, [[3], [5]]).x, expected)
    assert rw.solve_linear(np.zeros((2, 3)), [0, 0]).success
    assert rw.solve_linear(np.zeros((2, 3)), [0, 1]).status is rw.Status.NO_ROOT_FOUND
    with pytest.raises(ValueError, match=r"expected \(2,\)"):
        rw.solve_linear(strided, [1, 2, 3])
    for form in FORMS[:3]:
        with pytest.raises(TypeError, match="complex"):
            rw.solve_linear(form(1j * strided), [1, 2])
        with pytest.raises(ValueError, match=r"NaN|not finite"):
            rw.solve_linear(form(np.nan * strided), [1, 2])


def test_the_matrix_is_not_copied():
    for a in np.eye(500), np.eye(500, order="F"):
        tracemalloc.start()
        result = rw.solve_linear(a, np.ones(500))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert result.success and result.factorizations == 0
        assert peak < a.nbytes / 4


@pytest.mark.parametrize("form", [sparse.csr_matrix, aslinearoperator])
def test_systems_too_large_to_be_dense(form):
    side = 70
    n = side * side
    rng = np.random.default_rng(2)
    x = rng.normal(size=n)
    x -= x.mean()
    free = laplacian(side, is_free=True)
    drift = laplacian(side) + sparse.eye(n) - sparse.eye(n, k=1)
    tall = sparse.vstack([free, sparse.eye(n)])
    scaled = sparse.diags(10 ** rng.uniform(-12, 12, n)) @ (drift + sparse.eye(n))
    for a in laplacian(side), free, drift, tall, scaled:
        result = rw.solve_linear(form(a), a @ x)
        assert result.success
        assert relative(result.x, x) < 1e-11

    result = rw.solve_linear(form(free), free @ x + 1)
    assert result.status is rw.Status.NO_ROOT_FOUND
    assert relative(result.x, x) < 1e-8


def test_a_large_operator_with_unknowns_in_wild_units():
    n = 5000
    units = 10 ** np.random.default_rng(3).uniform(-12, 12, n)
    a = second_difference(n) + 2 * sparse.eye(n)
    result = rw.solve_linear(aslinearoperator(a @ sparse.diags(units)), a @ np.ones(n))
    assert result.success
    assert relative(result.x * units, np.ones(n)) < 1e-13


def test_a_singular_operator_that_is_not_symmetric():
    n = 5000
    a = sparse.block_diag([np.array([[1.0, 1], [0, 0]]), sparse.eye(n - 2)])
    result = rw.solve_linear(aslinearoperator(a), a @ np.ones(n))
    assert result.success
    assert np.allclose(result.x, 1, rtol=1e-13)


def test_a_preconditioner_and_no_transpose():
    n = 5000
    a = second_difference(n)
    operator = LinearOperator((n, n), matvec=lambda v: a @ v, dtype=float)
    b = np.ones(n)
    assert rw.solve_linear(operator, b, krylov_iterations=20).status is rw.Status.STALLED
    inverse = sparse.linalg.splu(a.tocsc()).solve
    result = rw.solve_linear(operator, b, preconditioner=inverse, krylov_iterations=20)
    assert result.success
    assert relative(result.x, inverse(b)) < 1e-9


def test_an_operators_exception_is_raised_as_it_was():
    with pytest.raises(ZeroDivisionError):
        rw.solve_linear(LinearOperator((3, 3), matvec=lambda v: 1 // 0, dtype=float), [1, 2, 3])


def test_the_papers_experiment(tmp_path):
    script = Path(__file__).parents[2] / "examples/papers/terminal_attractor.py"
    steps = runpy.run_path(str(script))["main"](tmp_path, orders=(10, 100))
    assert all(2450 <= count <= 2454 for count in steps)
    assert (tmp_path / "terminal_attractor.png").stat().st_size > 0

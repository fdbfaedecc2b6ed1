import numpy as np
import pytest
import scipy.linalg
import scipy.sparse

import rootward as rw

POISSON = 2 * np.eye(10) - np.eye(10, k=1) - np.eye(10, k=-1)
WILKINSON = np.diag(abs(np.arange(-10.0, 11))) + np.eye(21, k=1) + np.eye(21, k=-1)


def with_spectrum(values):
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(len(values),) * 2))[0]
    return rotation * values @ rotation.T


MATRICES = {
    "poisson": POISSON,
    "huge": 1e300 * POISSON,
    "tiny": 1e-300 * POISSON,
    "scalar": np.array([[3.0]]),
    "zero": np.zeros((4, 4)),
    "rank one": np.ones((50, 50)),
    "close pairs": scipy.linalg.block_diag(WILKINSON, WILKINSON),
    "hilbert": scipy.linalg.hilbert(40),
    "multiple": with_spectrum(np.repeat([-1.0, 2, 3], 20)),
    "cluster": with_spectrum(1 + 1e-14 * np.arange(60)),
}


@pytest.mark.parametrize("name", MATRICES)
def test_all_pairs_match_lapack(name):
    A = MATRICES[name]
    exact = np.linalg.eigvalsh(A)
    tolerance = 5e-14 * abs(exact).max()
    for seed in range(5):
        values, vectors = rw.eigenpairs(A, len(A), seed=seed)
        np.testing.assert_allclose(values, exact, rtol=0, atol=tolerance)
        np.testing.assert_allclose(A @ vectors, vectors * values, rtol=0, atol=tolerance)
        np.testing.assert_allclose(vectors.T @ vectors, np.eye(len(A)), atol=1e-14)


def test_some_pairs_from_any_form_of_matrix():
    clean = rw.eigenpairs(POISSON, 3)
    assert clean.vectors.shape == (10, 3)
    assert np.diff(clean.values).min() > 0.1
    for A in POISSON.astype(int).tolist(), np.float32(POISSON).T, scipy.sparse.csr_array(POISSON):
        np.testing.assert_array_equal(rw.eigenpairs(A, 3).vectors, clean.vectors)
    assert rw.eigenpairs(POISSON, 0).values.size == 0


@pytest.mark.parametrize(
    ("A", "count", "words"),
    [
        (np.triu(POISSON), 1, "not symmetric"),
        (POISSON, 11, "count = 11"),
        (POISSON, -1, "count = -1"),
        (POISSON[1:], 1, "square"),
        ([[1, 0], [0, np.nan]], 1, "row 1"),
    ],
)
def test_bad_input_is_named(A, count, words):
    with pytest.raises(ValueError, match=words):
        rw.eigenpairs(A, count)


@pytest.mark.parametrize("normalization", ["extra_row", "each_step"])
def test_deflation_as_a_root_problem_finds_all_ten(normalization):
    random, known, values = np.random.default_rng(0), np.empty((10, 0)), []
    for _ in range(10):
        start = random.normal(size=10)
        start -= known @ (known.T @ start)
        start /= np.linalg.norm(start)
        result = rw.Eigenproblem(POISSON, normalization, known).solve(
            start @ POISSON @ start, start
        )
        assert result.success, result.message
        known = np.column_stack([known, result.x[1:]])
        values.append(result.x[0])
    np.testing.assert_allclose(sorted(values), np.linalg.eigvalsh(POISSON), atol=1e-12)


def test_the_zero_vector_is_never_an_eigenvector():
    problem = rw.Eigenproblem(POISSON, None)
    for vector in np.zeros(10), np.full(10, 1e-9):
        result = problem.solve(1.0, vector, residual_tolerance=1e-6)
        assert result.status is rw.Status.NO_ROOT_FOUND
        assert "not an eigenvector" in result.message


@pytest.mark.parametrize(("m", "n"), [(1, 1), (3, 7), (2, 100)])
def test_quadratic_systems(m, n):
    random = np.random.default_rng(n)
    A, b, root = random.normal(size=(m, n, n)), random.normal(size=(m, n)), random.normal(size=n)
    c = -(A @ root / 2 + b) @ root
    system = rw.QuadraticSystem(A.squeeze(), np.asfortranarray(b), c.tolist())
    result = system.solve(root + 0.01)
    assert result.success
    np.testing.assert_allclose((A @ result.x / 2 + b) @ result.x, -c, rtol=1e-11)
    norms = np.linalg.norm((A + A.transpose(0, 2, 1)) / 2, 2, axis=(1, 2))
    assert system.lipschitz == pytest.approx(np.linalg.norm(norms))
    with pytest.raises(ValueError, match="NaN"):
        rw.QuadraticSystem(A * np.nan, b, c)

import ctypes
import os
import signal
import threading
import time

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rootward as rw

TARGETS = np.random.default_rng(0).uniform(1, 9, (300, 2))


def squares(x, target):
    return [x[0] ** 2 - target[0], x[0] * x[1] ** 2 - target[1]]


def slopes(x, target):
    return [[2 * x[0], 0], [x[1] ** 2, 2 * x[0] * x[1]]]


@pytest.fixture(scope="module")
def compiled():
    numba = pytest.importorskip("numba")
    doubles = numba.types.CPointer(numba.float64)

    @numba.cfunc(numba.int32(numba.int64, numba.int64, doubles, doubles, doubles))
    def residual(m, n, x, f, target):
        f[0] = x[0] ** 2 - target[0]
        f[1] = x[0] * x[1] ** 2 - target[1]
        return 0

    return residual


@pytest.mark.parametrize("threads", [None, 3])
@pytest.mark.parametrize("paired", [False, True])
def test_batch_equals_single_solves(threads, paired):
    def both(x, target):
        return squares(x, target), slopes(x, target)

    f, jac = (both, True) if paired else (squares, slopes)
    batch = rw.solve_batch(f, [1, 1], jac, data=TARGETS, threads=threads)
    singles = [rw.solve(squares, [1, 1], slopes, args=(target,)) for target in TARGETS]
    assert batch.success.all()
    assert_array_equal(batch.x, [each.x for each in singles])
    assert_array_equal(batch.value, [each.residual_norm for each in singles])
    assert_array_equal(batch.iterations, [each.iterations for each in singles])


def test_batch_of_compiled_functions_takes_data_in_any_form(compiled):
    whole = np.round(TARGETS)
    expected = rw.solve_batch(compiled, [1, 1], data=whole, threads=1).x
    assert_allclose(expected[:, 0] ** 2, whole[:, 0])
    records = np.rec.fromarrays(whole.T)
    for data in whole.tolist(), whole.astype(np.float32), np.asfortranarray(whole), records:
        starts = np.ones((2, 300), int).T
        assert_array_equal(rw.solve_batch(compiled, starts, data=data, threads=4).x, expected)
    mixed = rw.solve_batch(compiled, [1, 1], slopes, data=whole, threads=2)
    assert_allclose(mixed.x, expected)


def test_batch_failures_stay_apart():
    data = np.ones(200)
    data[[150, 170]] = -1, np.nan
    starts = np.full((200, 1), 2.0)
    starts[180] = np.inf
    result = rw.solve_batch(lambda x, a, power: x**power - a, starts, args=2, data=data)
    assert np.flatnonzero(~result.success).tolist() == [150, 170, 180]
    failed = rw.Status.NO_ROOT_FOUND, rw.Status.EVALUATION_FAILED, -1
    assert_array_equal(result.status[[150, 170, 180]], failed)
    assert result.message.startswith(
        "3 of 200 instances did not converge; the first is instance 150: no root"
    )
    assert_allclose(result.x[result.success], 1)
    assert starts[0] == 2
    assert rw.solve_batch(lambda x: x - 1, [[np.nan], [3]]).status.tolist() == [-1, 0]


def test_batch_fits_and_minimises():
    t = np.linspace(0, 2, 9)
    curves = np.exp(-np.outer([1, 2], t)) + 0.01 * np.sin(9 * t)

    def misfit(p, y):
        return p[0] * np.exp(-p[1] * t) - y

    settings = {"weights": 1 + t, "bounds": (0, 5)}
    fits = rw.solve_batch(
        misfit, [2, 0.5], data=curves, kind="least_squares", standard_errors=True, **settings
    )
    alone = rw.least_squares(misfit, [2, 0.5], args=(curves[1],), **settings)
    assert_array_equal(fits.x[1], alone.x)
    assert_array_equal(fits.standard_errors[1], alone.standard_errors)

    minima = rw.solve_batch(
        lambda x, c: np.cosh(x[0] - c),
        0,
        lambda x, c: np.sinh(x - c),
        data=range(3),
        kind="minimize",
    )
    assert_allclose(minima.x[:, 0], [0, 1, 2], atol=1e-8)
    assert_allclose(minima.value, 1)


def test_batch_raises_what_a_callback_raised():
    error = KeyError("instance 40")

    def f(x, i):
        if i == 40:
            raise error
        return x - i

    with pytest.raises(KeyError) as raised:
        rw.solve_batch(f, 1, data=range(100_000), threads=2)
    assert raised.value is error


def test_batch_of_compiled_functions_leaves_the_interpreter_free_and_obeys_ctrl_c():
    # usleep reads its first argument, m, as microseconds. It leaves F unwritten, which fails.
    sleeper = ctypes.CDLL(None)["usleep"]
    timer = threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT))
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        rw.solve_batch(sleeper, np.ones((30_000, 1)), m=10_000, threads=2)
    assert time.monotonic() - began < 60  # The whole batch sleeps for 150 seconds.


@pytest.mark.parametrize(
    ("x0", "keywords", "words"),
    [
        ([1, 1], {}, r"expected \(instances, n\)"),
        ([[1, 1]], {"data": TARGETS}, r"expected \(300, n\)"),
        ([[1, 1]], {"threads": -1}, "threads"),
        ([[1, 1]], {"progress": True}, "progress"),
        ([[1, 1]], {"standard_errors": True}, "least squares"),
        ([[1, 1]], {"jac": np.diag, "matrix_free": True}, "jvp"),
    ],
)
def test_batch_misuse_raises(x0, keywords, words):
    with pytest.raises((TypeError, ValueError), match=words):
        rw.solve_batch(np.sin, x0, **keywords)


def test_batch_may_be_empty():
    assert rw.solve_batch(squares, [1, 1], data=[]).x.shape == (0, 2)

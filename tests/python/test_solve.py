"""rw.solve and rw.Solver: inputs, callbacks, misuse and reuse."""

import ctypes
import gc
import signal
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rootward as rw

START = np.array([2.0, 3.0])
ROOT = [1, 2]


def circle(x):
    return np.array([x[0] ** 2 + x[1] ** 2 - 5, np.exp(x[0] - 1) + x[1] ** 3 - 9])


def circle_jacobian(x):
    return np.array([[2 * x[0], 2 * x[1]], [np.exp(x[0] - 1), 3 * x[1] ** 2]])


def recording(function, points):
    def recorded(x, *args):
        points.append(x)
        return function(x, *args)

    return recorded


@pytest.mark.parametrize("jac", [None, circle_jacobian])
def test_result_describes_the_root(jac):
    points = []
    r = rw.solve(recording(circle, points), START, jac)
    assert r.success is True
    assert r.status == rw.Status.OK == 0
    assert r.message
    assert_allclose(r.x, ROOT, rtol=1e-12)
    assert_array_equal(r.residual, circle(r.x))
    assert r.residual_norm == pytest.approx(np.linalg.norm(r.residual), rel=1e-12, abs=0)
    assert r.iterations > 0
    assert r.residual_evaluations == len(points)  # Learning m costs nothing.
    assert_array_equal(START, [2, 3])


@pytest.mark.parametrize(
    "x0",
    [[2, 3], (2.0, 3), START.astype(int), START.astype("f4"), START.astype(">f8"),
     np.array([3.0, 0, 2])[::-2], range(2, 4), np.array([2, 3], dtype=object)],
)  # fmt: skip
def test_any_form_of_start_gives_the_same_result(x0):
    assert_array_equal(rw.solve(circle, x0).x, rw.solve(circle, START).x)


@pytest.mark.parametrize(
    "form",
    [np.ndarray.tolist, tuple, np.asfortranarray, lambda a: a.astype(np.longdouble),
     lambda a: np.repeat(a, 2, axis=-1)[..., ::2]],
)  # fmt: skip
def test_any_form_of_value_gives_the_same_result(form):
    r = rw.solve(lambda x: form(circle(x)), START, lambda x: form(circle_jacobian(x)))
    assert_array_equal(r.x, rw.solve(circle, START, circle_jacobian).x)


def test_scalars_and_args():
    r = rw.solve(lambda x, a: x[0] ** 2 - a, 1, lambda x, a: 2 * x[0], args=9)
    assert_allclose(r.x, [3])


def test_f_may_return_its_jacobian():
    points = []
    r = rw.solve(recording(lambda x: (circle(x), circle_jacobian(x)), points), START, jac=True)
    assert_allclose(r.x, ROOT)
    assert len(points) == r.residual_evaluations


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("shape", [(40, 40), (10, 150), (150, 10)])
def test_large_jacobians_in_either_order(shape, order):
    rng = np.random.default_rng(0)
    a = rng.normal(size=shape) + 10 * np.eye(*shape)
    b = a @ np.sinh(rng.normal(size=shape[1]) / 4)
    points = []
    jac = recording(lambda x: np.array(a * np.cosh(x), order=order), points)
    r = rw.solve(lambda x: a @ np.sinh(x) - b, np.zeros(shape[1]), jac)
    assert r.success
    assert_allclose(a @ np.sinh(r.x), b, atol=1e-11)
    assert len(points) == r.jacobian_evaluations


@pytest.mark.parametrize(
    ("error", "words", "keywords"),
    [
        (TypeError, "complex", {"x0": [2j, 3]}),
        (TypeError, "complex", {"f": lambda x: circle(x) + 0j}),
        (TypeError, "complex", {"jac": lambda x: [[1j, 0], [0, 1]]}),
        (TypeError, "real numbers", {"f": lambda x: None}),
        (TypeError, "real numbers", {"x0": ["2", "3"]}),
        (TypeError, "function", {"f": 3}),
        (TypeError, "function", {"jac": np.eye(2)}),
        (TypeError, "function", {"callback": 1}),
        (TypeError, "int", {"max_iterations": 2.5}),
        (ValueError, r"\(2, 1\).*\(2,\)", {"x0": [[2], [3]]}),
        (ValueError, r"\(4,\); expected \(2, 2\)", {"jac": lambda x: np.ones(4)}),
        (ValueError, r"\(2,\); expected \(2, 2\)", {"jac": lambda x: np.ones(2)}),
        (ValueError, r"expected \(2,\)", {"f": lambda x: circle(x)[: 2 if x[0] == 2 else 1]}),
        (ValueError, r"expected \(2, 2\)", {"jac": lambda x: [[1, 2], [3]]}),
        (ValueError, r"expected \(2,\)", {"bounds": ([0, 0, 0], 9)}),
        (ValueError, r"x0\[1\]", {"x0": [2, np.nan]}),
        (ValueError, r"x\[1\]", {"bounds": ([0, 5], 4)}),
        (ValueError, "at least 1", {"x0": [], "f": lambda x: x}),
        (ValueError, "residual_tolerance", {"residual_tol": 1e-8}),
        (ValueError, "out of range", {"max_iterations": -1}),
        (ValueError, "newtom", {"method": "newtom"}),
        (ValueError, "least squares", {"weights": [1, 1]}),
        (rw.UnsupportedError, "auto", {"method": "arc"}),
    ],
)
def test_misuse_raises(error, words, keywords):
    with pytest.raises(error, match=words):
        rw.solve(**{"f": circle, "x0": START, **keywords})


def test_failure_is_a_result():
    r = rw.solve(lambda x: x**2 + 1, 3.0)
    assert not r.success
    assert r.residual_norm == pytest.approx(1)
    r = rw.solve(lambda x: x * np.nan, START)
    assert r.status is rw.Status.EVALUATION_FAILED
    assert_array_equal(r.x, START)
    assert rw.solve(circle, START, max_iterations=1).status is rw.Status.LIMIT_REACHED


def test_no_call_sees_a_point_outside_the_bounds():
    points = []
    r = rw.solve(recording(lambda x: x**2 - 4, points), [9, 9], bounds=([-5, 1], [-1, 5]))
    assert_allclose(r.x, [-2, 2])
    assert np.all((np.array(points) >= [-5, 1]) & (np.array(points) <= [-1, 5]))


@pytest.mark.parametrize("error", [KeyError("k"), KeyboardInterrupt(), StopIteration()])
@pytest.mark.parametrize("where", ["f", "jac", "callback"])
def test_an_exception_ends_the_solve_and_returns_as_it_was(error, where):
    functions = {"f": circle, "jac": circle_jacobian, "callback": lambda r: None}
    calls, works = [], functions[where]

    def fails(x):
        calls.append(x)
        if len(calls) == 2:
            raise error
        return works(x)

    with pytest.raises(type(error)) as caught:
        rw.solve(x0=START, method="newton", **{**functions, where: fails})
    assert caught.value is error
    assert caught.traceback[-1].name == "fails"
    assert len(calls) == 2
    assert rw.solve(circle, START, circle_jacobian, method="newton").success


def test_ctrl_c_while_the_library_runs(capfd):
    """A compiled Jacobian sends the signal, so it is pending when f is entered next."""
    numba = pytest.importorskip("numba")
    send = getattr(ctypes.CDLL(None), "raise")
    send.argtypes, send.restype = [ctypes.c_int], ctypes.c_int
    number = int(signal.SIGINT)

    @numba.cfunc(signature(numba))
    def jac(m, n, x, out, user):
        out[0] = out[3] = 1.0
        return send(number)

    points, hook = [], sys.unraisablehook
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        rw.solve(recording(circle, points), START, jac)
    signal.signal(signal.SIGINT, handler)
    assert len(points) == 1
    assert sys.unraisablehook is hook
    assert capfd.readouterr().err == ""


def signature(numba):
    doubles = numba.types.CPointer(numba.float64)
    return numba.int32(numba.int64, numba.int64, doubles, doubles, doubles)


def test_compiled_functions_take_user_data():
    numba = pytest.importorskip("numba")

    @numba.cfunc(signature(numba))
    def f(m, n, x, out, user):
        out[0] = x[0] + 2 * x[1] - user[0]
        return 0

    for function in f, f.ctypes:
        solver = rw.Solver(function, [0, 0], m=1, user=np.array([5.0]))
        assert not solver.problem.is_interpreted
        assert_allclose(solver.solve().x, [1, 2], rtol=1e-6)
    with pytest.raises(TypeError, match="user"):
        rw.solve(f, [0, 0], m=1, args=(5,))
    with pytest.raises(TypeError, match="int64_t, int64_t"):
        rw.solve(ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)(abs), 1)


def test_callbacks_may_keep_and_change_their_arrays():
    kept, shared = [], np.empty(2)

    def vandal(x):
        kept.append((x, x.copy()))
        shared[:] = circle(x)
        if len(kept) % 2:
            x[:] = kept[-1][1][:] = np.nan
        return shared

    assert_array_equal(rw.solve(vandal, START).x, rw.solve(circle, START).x)
    for x, copy in kept:
        assert_array_equal(x, copy)


def test_kept_points_survive_later_solves():
    """Small solves share a solver, whose points come in blocks."""
    kept = []

    def keeping(function):
        return lambda x: kept.append((x, x.copy())) or function(x)

    for start in np.linspace(2, 4, 100):
        del kept[:-300]
        r = rw.solve(keeping(circle), [2, start], keeping(circle_jacobian))
        assert_array_equal(r.x, rw.Solver(circle, [2, start], jac=circle_jacobian).solve().x)
        assert all(x.tolist() == copy.tolist() for x, copy in kept)


@pytest.mark.parametrize("where", ["f", "jac"])
@pytest.mark.parametrize(
    ("error", "spoil"),
    [
        (TypeError, lambda a: a + 0j),
        (TypeError, lambda a: (a + 0j).tolist()),
        (TypeError, lambda a: [list(row) if row.ndim else row for row in a + 0j]),
        (TypeError, lambda a: a.astype(str).tolist()),
        (TypeError, lambda a: a.astype("m8[s]")),
        (ValueError, lambda a: a[:1].tolist()),
        (ValueError, lambda a: a[..., None]),
        (ValueError, lambda a: [[1.0], [2.0, 3.0, 4.0]]),
    ],
)
def test_a_value_that_goes_wrong_later_raises(error, spoil, where):
    functions = {"f": circle, "jac": circle_jacobian}
    works = functions[where]
    functions[where] = lambda x: works(x) if x[0] == START[0] else spoil(works(x))
    with pytest.raises(error, match=f"the value of {where}"):
        rw.solve(x0=START, **functions)


def test_ctrl_c_between_the_callbacks_of_a_small_solve(capfd):
    """The timer's signal lands anywhere: in the library, around a callback or inside it."""
    handler = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    whole = rw.solve(circle, START)
    for _ in range(30):
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 1e-3)
            for _ in range(100_000):
                assert rw.solve(circle, START).x.tolist() == whole.x.tolist()
    signal.signal(signal.SIGVTALRM, handler)
    assert capfd.readouterr().err == ""


def test_a_constructor_that_raises_leaves_nothing_to_destroy(monkeypatch):
    class Refusing(rw.Problem):
        def __init__(self):
            raise ValueError("refused")

    unraisable = []
    monkeypatch.setattr(sys, "unraisablehook", unraisable.append)
    with pytest.raises(ValueError, match="refused"):
        Refusing()
    gc.collect()
    assert not unraisable


def test_nothing_is_kept_after_a_solve():
    data = np.array([4.0])
    f = lambda x, a: x**2 - a  # noqa: E731
    references = weakref.ref(f), weakref.ref(data)
    gc.disable()
    results = [rw.solve(f, 1, args=(data,), history=history) for history in (False, True)]
    results.append(rw.solve(f, 1, args=(data,)))
    del f, data
    alive = [reference() is not None for reference in references]
    gc.enable()
    assert alive == [False, False]
    assert all(r.success for r in results)


def test_nested_and_concurrent_solves():
    def root_of(a):
        return rw.solve(lambda x: x**2 - a, 1.0).x

    assert_allclose(rw.solve(lambda x: root_of(x[0]) - 3, 5.0).x, [9])
    with ThreadPoolExecutor(4) as pool:
        assert_allclose(np.ravel(list(pool.map(root_of, range(1, 400)))) ** 2, range(1, 400))


def test_stepping_stopping_and_resuming_equal_solving():
    whole = rw.solve(circle, START, circle_jacobian)
    steps = list(rw.Solver(circle, START, jac=circle_jacobian))
    assert [r.status for r in steps[:-1]] == [rw.Status.CONTINUE] * (len(steps) - 1)
    assert steps[0].residual_norm > steps[-1].residual_norm
    assert_array_equal(steps[-1].x, whole.x)

    solver = rw.Solver(circle, START, jac=circle_jacobian, callback=lambda r: r.iterations == 2)
    stopped = solver.solve()
    assert (stopped.status, stopped.iterations) == (rw.Status.STOPPED, 2)
    assert_array_equal(solver.solve().x, whole.x)


def test_a_solver_sees_new_starts_args_and_data():
    data = np.array([1.0])
    solver = rw.Solver(lambda x, a: x**2 - a * data, 1.0, args=(1,))
    data[0] = 4
    assert_allclose(solver.solve().x, [2])
    data[0] = 9
    assert_allclose(solver.solve().x, [3])
    assert_allclose(solver.solve(-1, args=(4,)).x, [-6])
    with pytest.raises(ValueError, match=r"expected \(1,\)"):
        solver.solve([1, 2])
    assert solver.get("method") == "auto"


def test_a_solver_refuses_to_run_inside_itself():
    solver = rw.Solver(circle, START, callback=lambda r: solver.step())
    with pytest.raises(RuntimeError, match="already running"):
        solver.solve()


def test_progress_and_plot(capsys):
    r = rw.solve(circle, START, progress=True)
    assert len(capsys.readouterr().out.splitlines()) == r.iterations + 2
    assert r.history[0] == pytest.approx(np.linalg.norm(circle(START)))
    figure = pytest.importorskip("matplotlib.figure").Figure()
    assert list(r.plot(figure.subplots()).lines[0].get_ydata()) == r.history
    with pytest.raises(ValueError, match="history=True"):
        rw.solve(circle, START).plot()
    assert capsys.readouterr().out == ""


def test_import_needs_only_numpy():
    code = "import rootward, sys; assert not {'scipy', 'matplotlib', 'numba'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)

"""binding.h, as a binding other than ours might use or misuse it."""

import ctypes

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rootward as rw
from rootward._library import Handle, call, callback_type, create
from rootward._signatures import ROOTWARD_STATE_MEASURES


class Square:
    """x^2 = 4 through a relay, whose notify returns `code`."""

    def __init__(self, **keywords):
        self.x, self.f, self.seen, self.code = np.array([9.0]), np.array([77.0]), [], 0
        self.problem = rw.Problem(create("rw_problem_create_roots", 1, 1), 1, 1)
        self.notify = callback_type("rw_notify_fn")(self.evaluate)
        arguments = 1, 1, self.x, self.f, None, self.notify, None, None
        self.relay = Handle(create("rw_relay_create", self.problem, *arguments), "rw_relay_destroy")
        self.solver = rw.Solver(self.problem, [9], **keywords)

    def evaluate(self, _context):
        self.seen.append(self.x[0])
        self.f[:] = self.x**2 - 4
        return self.code

    def solve(self):
        return call("rw_relay_solve", self.relay, self.solver.handle)


@pytest.mark.parametrize("upper", [5, 10])
def test_the_given_residual_serves_only_the_given_start(upper):
    square = Square(bounds=(0, upper))
    assert square.solve() == rw.Status.OK
    assert_allclose(square.solver.x, [2])
    assert square.solver.result().nfev == len(square.seen) + (upper > 9)


def test_a_supply_is_filled_to_its_end_and_no_further():
    square, points = Square(), np.zeros(4)
    call("rw_relay_supply", square.relay, 3, points)
    square.solve()
    assert len(square.seen) > 3
    assert list(points) == [*square.seen[:3], 0]


def test_a_stop_holds_until_the_next_solve():
    square = Square()
    square.code = 1
    assert square.solve() == rw.Status.STOPPED
    square.code = 0
    assert call("rw_solver_solve", square.solver.handle) == rw.Status.STOPPED
    assert len(square.seen) == 1
    square.x[:], square.f[:] = 9, 77
    assert square.solve() == rw.Status.OK


def test_misuse_is_refused():
    square, other = Square(), Square()
    assert square.solver.start() == rw.Status.STOPPED  # It has no relay yet.
    with pytest.raises(ValueError, match="not of the relay's problem"):
        call("rw_relay_solve", square.relay, other.solver.handle)
    with pytest.raises(ValueError, match="count"):
        call("rw_relay_supply", square.relay, -1, square.x)
    with pytest.raises(ValueError, match="length must be 5"):
        call("rw_solver_get_state", square.solver.handle, 1, square.x, None, None)


@pytest.mark.parametrize("kind", ["roots", "least_squares", "minimize"])
def test_the_state_is_what_the_getters_give(kind):
    def f(x):
        return np.sum(np.cosh(x - 1)) if kind == "minimize" else np.sinh(x - 1)

    solver = rw.Solver(f, [3, 2], kind=kind)
    result = solver.solve()
    state = np.empty(2 + solver.problem.m + ROOTWARD_STATE_MEASURES)
    text = ctypes.c_char_p()
    call("rw_solver_get_state", solver.handle, state.size, state, None, ctypes.byref(text))
    assert text.value.decode() == result.message == solver.get("message")
    counted = "residual", "jacobian", "gradient", "hessian"
    names = ["objective", "iterations", "factorizations", *(f"{c}_evaluations" for c in counted)]
    names += {"roots": ["residual_norm"], "minimize": ["gradient_norm"]}.get(
        kind, ["residual_norm", "gradient_norm"]
    )
    assert [getattr(result, name) for name in names] == [solver.get(name) for name in names]

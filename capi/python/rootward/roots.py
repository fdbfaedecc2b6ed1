"""Roots of systems of any shape."""

from typing import Any

from numpy.typing import ArrayLike

from ._one_call import solve_once
from .problem import Function
from .result import Result

__all__ = ["solve"]


def solve(
    f: Function, x0: ArrayLike, jac: Function | bool | None = None, args: Any = (), **keywords: Any
) -> Result:
    """Finds x with f(x, *args) = 0, for any number of equations. Only a root is a success.

    jac(x, *args) returns the Jacobian, of shape (m, n): an array, a scipy.sparse matrix or a
    LinearOperator. None means differences, and True that f returns (value, Jacobian).

    Keywords:
        bounds: (lower, upper), each a number, n numbers or None.
        method: "auto", or a method's name.
        callback: called with a Result after each step. Returning True stops the solve.
        progress: print a row per step.
        history: record the residual norms, for Result.plot.
        band: (lower, upper). jac then returns band storage, as scipy.linalg.solve_banded takes.
        matrix_free: use only products with the Jacobian. Each of the next five implies it.
        jvp, vjp: (x, v, *args) -> J v, and J' v.
        gram: (x, *args) -> J J' if m < n, else J' J.
        preconditioner: (rhs, *args) -> an approximation to the solution of J s = rhs.
        preconditioner_setup: (x, f, *args), told of each new point.
        m, jac_order, user: for compiled functions, the number of equations, "C" or "F", and the
            array or pointer that they receive.
        Any option in describe_options(), such as residual_tolerance or max_iterations.
    """
    return solve_once("roots", f, x0, jac, args, keywords)

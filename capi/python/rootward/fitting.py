"""Least squares, and the check of derivatives."""

import ctypes
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ._arrays import as_vector
from ._library import call, last_error
from ._one_call import solve_once
from .blocks import _integers
from .equations import equations_problem
from .problem import Function
from .result import Result
from .solver import Solver, take_keywords

__all__ = ["DerivativeCheck", "check_derivatives", "grouped_solver", "least_squares"]


def least_squares(
    f: Function, x0: ArrayLike, jac: Function | bool | None = None, args: Any = (), **keywords: Any
) -> Result:
    """Minimises half the sum of the squares of f(x, *args).

    It takes the arguments of solve, and these keywords:
        weights: each multiplies its residual, so 1/sigma. A zero drops the row.
        loss: "linear" (the default), "huber", "soft_l1" or "cauchy".
        loss_scale: the weighted residual at which a robust loss leaves the square.
        covariance: whether a success carries covariance, standard_errors and rank, at the cost of
            one more Jacobian. By default it does, unless they would cost more than the solve.
        groups: for method="multilevel", a label for each variable. Equal labels form a group of
            coupled variables, such as the weights of a neuron; a negative one means none.
    """
    groups = keywords.pop("groups", None)
    if groups is None:
        return solve_once("least_squares", f, x0, jac, args, keywords)
    return grouped_solver(f, x0, groups, jac=jac, args=args, **keywords).solve()


def grouped_solver(f: Function, x0: ArrayLike, groups: ArrayLike, **keywords: Any) -> Solver:
    """The Solver behind least_squares(f, x0, groups=groups, ...), to step or read counts from."""
    x0, labels = as_vector(x0, "x0"), _integers(groups, "groups")
    described = take_keywords(keywords, equations_problem)
    problem = equations_problem("least_squares", f, x0, keywords.get("bounds"), **described)
    problem.known.clear()
    call("rw_problem_set_groups", problem, labels.size, labels)
    return Solver(problem, x0, **keywords)


class DerivativeCheck(NamedTuple):
    """The worst entry of a Jacobian, or of a gradient, which is row 0. error is relative."""

    error: float
    row: int
    column: int
    message: str

    @property
    def success(self) -> bool:
        return self.error <= 1e-4

    def __bool__(self) -> bool:
        return self.success


def check_derivatives(
    f: Function, x: ArrayLike, jac: Function | bool | None = None, args: Any = (), **keywords: Any
) -> DerivativeCheck:
    """Compares jac (or band storage, or jvp) or else grad with differences of f at x."""
    if "grad" in keywords:
        keywords["kind"] = "minimize"
    if jac is not None:
        keywords["jac"] = jac
    x = as_vector(x, "x")
    solver = Solver(f, x, args=args, **keywords)
    error, row, column = ctypes.c_double(), ctypes.c_int64(), ctypes.c_int64()
    outputs = ctypes.byref(error), ctypes.byref(row), ctypes.byref(column)
    if solver._run(call, "rw_solver_check_derivatives", solver.handle, x.size, x, *outputs):
        raise ValueError(last_error())
    return DerivativeCheck(error.value, row.value, column.value, solver.get("message"))

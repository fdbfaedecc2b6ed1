"""Builds a roots or least-squares problem from functions."""

from typing import Any

from ._arrays import Array, as_vector
from ._library import call, create
from ._signatures import ROOTWARD_ROW_MAJOR
from .problem import Function, Problem


def equations_problem(
    kind: str, f: Function, x0: Array, bounds: Any, *, jac: Function | None = None, args: Any = ()
) -> Problem:
    first = as_vector(f(x0.copy(), *args), "the value of f").copy()
    m, n = first.size, x0.size
    problem = Problem(create(f"rw_problem_create_{kind}", m, n), m, n)
    problem.set_args(args)
    problem.remember("f", x0, first)
    call("rw_problem_set_residual", problem, problem.point_callback("rw_residual_fn", "f", f, (m,)))
    if jac is not None:
        pointer = problem.point_callback("rw_jacobian_fn", "jac", jac, (m, n))
        call("rw_problem_set_jacobian", problem, pointer, ROOTWARD_ROW_MAJOR)
    return problem

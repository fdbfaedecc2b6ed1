"""Builds a minimisation problem from functions."""

from collections.abc import Sequence
from typing import Any

from ._callbacks import Guard
from ._library import call, create
from ._sparse import as_dense
from .problem import Function, Problem, split_pair


def objective_problem(
    f: Function,
    n: int,
    guard: Guard | None = None,
    *,
    grad: Function | bool | None = None,
    hess: Function | None = None,
    hessp: Function | None = None,
    third: Function | None = None,
    args: Any = (),
    levels: Sequence[Any] | None = None,
    blocks: Any = None,
) -> Problem:
    if isinstance(grad, bool):
        f, grad = split_pair(f) if grad else (f, None)
    problem = Problem(create("rw_problem_create_minimization", n), 0, n, guard=guard)
    problem.set_args(args)
    call("rw_problem_set_objective", problem, problem.point_callback("rw_objective_fn", "f", f, ()))
    if grad is not None:
        pointer = problem.point_callback("rw_gradient_fn", "grad", grad, (n,))
        call("rw_problem_set_gradient", problem, pointer)
    if hess is not None:
        pointer = problem.point_callback("rw_hessian_fn", "hess", hess, (n, n), "C", as_dense)
        call("rw_problem_set_hessian", problem, pointer)
    if hessp is not None:
        pointer = problem.vectors_callback("rw_action_fn", "hessp", hessp, [n, n], n)
        call("rw_problem_set_hessian_product", problem, pointer)
    if third is not None:
        pointer = problem.vectors_callback("rw_action_fn", "third", third, [n, n], n)
        call("rw_problem_set_third_derivative", problem, pointer)
    problem.require_args_used()
    # These two modules build on this one.
    if levels is not None:
        from .multilevel import attach_levels

        attach_levels(problem, levels)
    if blocks is not None:
        from .blocks import attach_blocks

        attach_blocks(problem, blocks)
    return problem

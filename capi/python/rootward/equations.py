"""Builds a roots or least-squares problem from functions."""

from typing import Any

import numpy as np

from . import _sparse
from ._arrays import Array, as_bounds, as_vector, require_finite
from ._callbacks import is_compiled
from ._library import call, create
from ._signatures import ROOTWARD_COL_MAJOR, ROOTWARD_ROW_MAJOR
from .problem import Function, Problem, as_args, require_function, split_pair

# A Jacobian of up to this many entries is transposed in less time than its order is found out.
SMALL_JACOBIAN = 1024


def first_residual(f: Function, x: Array, args: tuple[Any, ...]) -> Array:
    """F at the start, which tells m."""
    require_finite(x, "x0")
    return as_vector(f(x.copy(), *args) if args else f(x.copy()), "the value of f")


def wants_covariance(kind: str, m: int, n: int, is_dense: bool) -> bool:
    """Beyond these sizes the covariance would cost more than the solve."""
    return kind != "roots" and n <= (max(m, 256) if is_dense else 64)


def equations_problem(
    kind: str,
    f: Function,
    x0: Array,
    bounds: Any,
    first: Array | None = None,
    *,
    jac: Function | bool | None = None,
    args: Any = (),
    m: int | None = None,
    jac_order: str | None = None,
    band: tuple[int, int] | None = None,
    matrix_free: bool = False,
    jvp: Function | None = None,
    vjp: Function | None = None,
    gram: Function | None = None,
    preconditioner: Any = None,
    preconditioner_setup: Function | None = None,
) -> Problem:
    """first is F(x0), if the caller has it."""
    n, args = x0.size, as_args(args)
    if isinstance(jac, bool):
        f, jac = split_pair(f) if jac else (f, None)
    x = x0 if bounds is None else np.clip(x0, *as_bounds(bounds, n))
    if first is None and m is None and not is_compiled(f):
        require_function(f, "f")
        require_finite(x0, "x0")
        first = first_residual(f, x, args)
    if m is None:
        m = n if first is None else first.size
        if first is None and kind != "roots":
            raise TypeError("a compiled f needs m, the number of residuals")

    problem = Problem(create(f"rw_problem_create_{kind}", m, n), m, n)
    problem.is_roots = kind == "roots"
    problem.set_args(args)
    call("rw_problem_set_residual", problem, problem.point_callback("rw_residual_fn", "f", f, (m,)))
    if first is not None:
        problem.remember("f", x, first.copy())

    operators = {
        "jvp": jvp,
        "vjp": vjp,
        "gram": gram,
        "preconditioner": preconditioner,
        "preconditioner_setup": preconditioner_setup,
    }
    matrix_free = matrix_free or any(each is not None for each in operators.values())
    if band is not None:
        _set_band(problem, band, jac)
    elif jac is not None:
        if jvp is not None or vjp is not None:
            raise ValueError("give either jac or its products, jvp and vjp")
        sample, takes_lu = None, problem.is_roots and m == n and bounds is None
        if jac_order is None and m * n > SMALL_JACOBIAN and first is not None:
            sample = _sample_jacobian(jac, x, first, args)
        if not is_compiled(jac) and (matrix_free or _sparse.needs_products(sample, takes_lu)):
            defaults = _sparse.JacobianOperator(jac, problem, x, sample).callbacks(sample, takes_lu)
            if preconditioner is not None:
                defaults.pop("preconditioner_setup", None)
            operators = defaults | {
                key: each for key, each in operators.items() if each is not None
            }
            matrix_free = True
        else:
            _set_jacobian(problem, jac, jac_order, x, sample)
    if matrix_free:
        _set_operators(problem, **operators)

    problem.wants_covariance = wants_covariance(kind, m, n, band is None and not matrix_free)
    problem.require_args_used()
    return problem


def _sample_jacobian(jac: Function, x: Array, first: Array, args: tuple[Any, ...]) -> Any:
    """J at the start, which tells its order and storage; None if the solver would not ask."""
    if is_compiled(jac) or not np.isfinite(first).all():
        return None
    require_function(jac, "jac")
    return jac(x.copy(), *args)


def _set_jacobian(problem: Problem, jac: Function, order: Any, x: Array, sample: Any) -> None:
    if order is None:
        strides: Any = getattr(sample, "strides", ())
        order = "F" if len(strides) == 2 and abs(strides[0]) < abs(strides[1]) else "C"
    if order not in ("C", "F"):
        raise ValueError(f'jac_order must be "C" or "F", not {order!r}')
    if sample is not None:
        problem.remember("jac", x, sample)
    shape = problem.m, problem.n
    pointer = problem.point_callback("rw_jacobian_fn", "jac", jac, shape, order, _sparse.as_dense)
    layout = ROOTWARD_ROW_MAJOR if order == "C" else ROOTWARD_COL_MAJOR
    call("rw_problem_set_jacobian", problem, pointer, layout)


def _set_band(problem: Problem, band: Any, jac: Function | None) -> None:
    if np.shape(band) != (2,):
        raise ValueError(f"band must be (lower, upper), not {band!r}")
    lower, upper = band

    def convert(value: Any, name: str, shape: tuple[int, ...]) -> Array:
        return _sparse.as_band(value, name, lower, upper, problem.n)

    shape = lower + upper + 1, problem.n
    pointer = problem.point_callback("rw_band_fn", "jac", jac, shape, "F", convert)
    call("rw_problem_set_band", problem, lower, upper, pointer)


def _set_operators(
    problem: Problem,
    jvp: Any = None,
    vjp: Any = None,
    gram: Any = None,
    preconditioner: Any = None,
    preconditioner_setup: Any = None,
) -> None:
    m, n, wrap = problem.m, problem.n, problem.vectors_callback
    forward = wrap("rw_product_fn", "jvp", jvp, [n, n], m)
    transposed = wrap("rw_product_fn", "vjp", vjp, [n, m], n)
    call("rw_problem_set_jacobian_products", problem, forward, transposed)
    if gram is not None:
        shape = (min(m, n),) * 2
        pointer = problem.point_callback("rw_gram_fn", "gram", gram, shape, "C", _sparse.as_dense)
        call("rw_problem_set_gram", problem, pointer)
    if preconditioner is not None or preconditioner_setup is not None:
        if hasattr(preconditioner, "matvec"):
            operator = preconditioner
            preconditioner = lambda rhs, *_: operator.matvec(rhs)  # noqa: E731
        name = "preconditioner_setup"
        setup = wrap("rw_preconditioner_setup_fn", name, preconditioner_setup, [n, n], None)
        solve = wrap("rw_preconditioner_solve_fn", "preconditioner", preconditioner, [n], n)
        call("rw_problem_set_preconditioner", problem, setup, solve)

"""A whole roots or least-squares solve in one call.

Making a solver takes longer than a small solve, so plain small ones are kept for the next call.
"""

from types import FunctionType, MethodType
from typing import Any

from ._arrays import as_vector
from .equations import SMALL_JACOBIAN, equations_problem, first_residual
from .problem import Function, as_args
from .result import Result
from .solver import Solver, take_keywords

# These leave nothing behind in a solver from one start to the next.
_PLAIN_KEYWORDS = frozenset(
    [
        "method",
        "residual_tolerance",
        "gradient_tolerance",
        "max_iterations",
        "max_evaluations",
        "loss",
        "loss_scale",
        "covariance",
    ]
)
_PLAIN_VALUES = frozenset([str, int, float, bool, type(None)])
_PLAIN_FUNCTIONS = frozenset([FunctionType, MethodType])
_MOST_SPARES = 32

# A solver in use is not in here, which makes threads and nested solves safe.
_spares: dict[tuple[Any, ...], Solver] = {}


def solve_once(
    kind: str, f: Function, x0: Any, jac: Any, args: Any, keywords: dict[str, Any]
) -> Result:
    x0 = as_vector(x0, "x0")
    first = key = None
    if (
        type(f) in _PLAIN_FUNCTIONS
        and (jac is None or type(jac) in _PLAIN_FUNCTIONS)
        and (not keywords or _are_plain(keywords))
    ):
        args = as_args(args)
        first = first_residual(f, x0, args)
        if first.size * x0.size <= SMALL_JACOBIAN:
            key = kind, first.size, x0.size, jac is None, *keywords.items()

    solver = _spares.pop(key, None) if key else None
    if solver is None:
        described = take_keywords(keywords, equations_problem)
        bounds = keywords.get("bounds")
        problem = equations_problem(kind, f, x0, bounds, first, jac=jac, args=args, **described)
        solver = Solver(problem, x0, **keywords)
        if key is None:
            return solver.solve()
    else:
        problem = solver.problem
        problem.functions["f"], problem.functions["jac"] = f, jac
        problem.known["f"] = x0.tobytes(), first
        problem.args += args
        solver._x0[...] = x0
        solver.status = None
    result = solver.solve()

    assert key is not None
    problem.functions.clear()
    problem.args.clear()
    if len(_spares) >= _MOST_SPARES:
        _spares.clear()
    _spares[key] = solver
    return result


def _are_plain(keywords: dict[str, Any]) -> bool:
    return keywords.keys() <= _PLAIN_KEYWORDS and _PLAIN_VALUES.issuperset(
        map(type, keywords.values())
    )

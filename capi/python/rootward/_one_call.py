"""A whole roots or least-squares solve in one call.

Making a solver takes longer than a small solve, so plain small ones are kept for the next call.
"""

from types import FunctionType, MethodType
from typing import Any

from numpy import ndarray

from ._arrays import FLOAT, Array, as_vector
from ._relay import Relay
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
_spares: dict[tuple[Any, ...], Relay] = {}


def solve_once(
    kind: str, f: Function, x0: Any, jac: Any, args: Any, keywords: dict[str, Any]
) -> Result:
    if type(x0) is not ndarray or x0.dtype is not FLOAT or x0.ndim != 1:
        x0 = as_vector(x0, "x0")
    if (
        type(f) not in _PLAIN_FUNCTIONS
        or (jac is not None and type(jac) not in _PLAIN_FUNCTIONS)
        or (keywords and not _are_plain(keywords))
    ):
        return _new_solver(kind, f, x0, jac, args, None, keywords).solve()
    if type(args) is not tuple:
        args = as_args(args)
    first = first_residual(f, x0, args)
    m, n = len(first), len(x0)
    if m * n > SMALL_JACOBIAN:
        return _new_solver(kind, f, x0, jac, args, first, keywords).solve()

    key = kind, m, n, jac is None, tuple(keywords.items()) if keywords else ()
    relay = _spares.pop(key, None)
    if relay is None:
        if len(_spares) >= _MOST_SPARES:
            _spares.clear()
        relay = Relay(kind, m, n, jac is not None, keywords)
    result = relay.solve(f, jac, args, x0, first)
    _spares[key] = relay
    return result


def _new_solver(
    kind: str,
    f: Function,
    x0: Array,
    jac: Any,
    args: Any,
    first: Array | None,
    keywords: dict[str, Any],
) -> Solver:
    x0 = as_vector(x0, "x0")
    described = take_keywords(keywords, equations_problem)
    bounds = keywords.get("bounds")
    problem = equations_problem(kind, f, x0, bounds, first, jac=jac, args=args, **described)
    return Solver(problem, x0, **keywords)


def _are_plain(keywords: dict[str, Any]) -> bool:
    return keywords.keys() <= _PLAIN_KEYWORDS and _PLAIN_VALUES.issuperset(
        map(type, keywords.values())
    )

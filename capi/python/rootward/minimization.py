"""Minimisation."""

from typing import Any

from numpy.typing import ArrayLike

from .problem import Function
from .result import Result
from .solver import Solver

__all__ = ["minimize"]


def minimize(
    f: Function,
    x0: ArrayLike,
    grad: Function | bool | None = None,
    hess: Function | None = None,
    hessp: Function | None = None,
    args: Any = (),
    **keywords: Any,
) -> Result:
    """Finds a local minimum of f(x, *args).

    grad(x, *args) is the gradient; None means differences, and True that f returns (value,
    gradient). hess(x, *args) is the whole symmetric Hessian, and hessp(x, v, *args) is H v.

    It takes the bounds, method, callback, progress, history, user and options of solve, and:
        jac: SciPy's name for grad.
        third: (x, v, *args) -> the third derivative applied twice to v, for order=3.
        levels: a list of Level, from finer to coarser, for method="multilevel".
        blocks: lists of indices, or a block number per variable, for method="block-newton".
    """
    if grad is None:
        grad = keywords.pop("jac", None)
    return Solver(
        f, x0, kind="minimize", grad=grad, hess=hess, hessp=hessp, args=args, **keywords
    ).solve()

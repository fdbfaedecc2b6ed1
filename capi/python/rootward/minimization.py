"""Minimisation."""

from typing import Any

from numpy.typing import ArrayLike

from .problem import Function
from .result import Result
from .solver import Solver

__all__ = ["minimize"]


def minimize(
    f: Function, x0: ArrayLike, grad: Function | None = None, args: Any = (), **keywords: Any
) -> Result:
    """Minimises f(x, *args)."""
    return Solver(f, x0, kind="minimize", grad=grad, args=args, **keywords).solve()

"""Coarser levels of a minimisation problem, and the maps between them."""

import operator
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _signatures
from ._arrays import Array, as_matrix, as_shape, as_vector, view
from ._callbacks import is_compiled
from ._library import Handle, call, create
from .objective import objective_problem
from .problem import Function, Problem

__all__ = ["GridProlongation", "Level"]

_POINTS = {
    "interior": _signatures.ROOTWARD_GRID_INTERIOR,
    "vertices": _signatures.ROOTWARD_GRID_VERTICES,
    "cells": _signatures.ROOTWARD_GRID_CELLS,
    "periodic": _signatures.ROOTWARD_GRID_PERIODIC,
}


@dataclass(frozen=True, eq=False)
class Level:
    """One coarser version of the problem, with the derivatives that minimize takes.

    prolongation maps this level's vectors to those of the level before it. It is a
    GridProlongation, a scipy.sparse matrix, an array, or an object with shape, matvec and rmatvec.
    restriction, in the same forms, maps that level's states to this one; by default it is the
    transposed prolongation with rows that sum to one. args defaults to those of minimize.
    """

    f: Function
    grad: Function | bool | None = None
    hess: Function | None = None
    hessp: Function | None = None
    _: KW_ONLY
    prolongation: Any
    restriction: Any = None
    third: Function | None = None
    args: Any = None


class GridProlongation(Handle):
    """Multilinear interpolation between two uniform grids, whose values are flattened in C order.

    The shapes have 1 to 4 axes; one whose size does not change may number a field's components.
    points says where n unknowns lie on an axis from 0 to 1: "interior" at (i + 1) / (n + 1), with
    fixed values at the ends; "vertices" at i / (n - 1); "cells" at (i + 1/2) / n; "periodic" at
    i / n. P @ v interpolates, and w @ P is the transposed product.
    """

    __array_ufunc__ = None

    def __init__(
        self, fine: int | Sequence[int], coarse: int | Sequence[int], points: str = "interior"
    ) -> None:
        fine_sizes, coarse_sizes = (
            np.array([operator.index(size) for size in np.ravel(shape)], np.int64)
            for shape in (fine, coarse)
        )
        if fine_sizes.size != coarse_sizes.size:
            raise ValueError(f"the shapes {fine} and {coarse} have different numbers of axes")
        if points not in _POINTS:
            raise ValueError(f"points must be one of {', '.join(_POINTS)}, not {points!r}")
        description = fine_sizes, coarse_sizes, _POINTS[points], _signatures.ROOTWARD_ROW_MAJOR
        address = create("rw_transfer_create_grid", fine_sizes.size, *description)
        super().__init__(address, "rw_transfer_destroy")
        self.shape = int(fine_sizes.prod()), int(coarse_sizes.prod())

    def __matmul__(self, coarse: ArrayLike) -> Array:
        return self._apply(coarse, transposed=0)

    def __rmatmul__(self, fine: ArrayLike) -> Array:
        return self._apply(fine, transposed=1)

    def _apply(self, v: ArrayLike, transposed: int) -> Array:
        vector = as_vector(v, "the vector", self.shape[1 - transposed])
        product = np.empty(self.shape[transposed])
        call("rw_transfer_apply", self, transposed, vector.size, vector, product.size, product)
        return product


def _transfer(problem: Problem, given: Any, name: str) -> tuple[Handle, int]:
    """The rw_transfer of a linear map in any form, and its number of columns."""
    if isinstance(given, GridProlongation):
        return given, given.shape[1]
    if hasattr(given, "matvec") and not hasattr(given, "tocoo"):

        def callback(method: str, size: int, product_size: int) -> Any:
            def apply(_rows: int, _columns: int, v: int, product: int, _context: int) -> None:
                value = getattr(given, method)(view(v, (size,)).copy())
                view(product, (product_size,))[...] = as_shape(value, name, (product_size,))

            if not hasattr(given, method):
                return None
            problem.keep.append(problem.guard.wrap("rw_transfer_fn", apply))
            problem.is_interpreted = True
            return problem.keep[-1]

        rows, columns = given.shape
        products = callback("matvec", columns, rows), callback("rmatvec", rows, columns)
        address = create("rw_transfer_create_callbacks", rows, columns, *products, None)
    else:
        if hasattr(given, "tocoo"):
            entries = given.tocoo()
            shape, places, values = entries.shape, (entries.row, entries.col), entries.data
        else:
            matrix = as_matrix(given, name)
            row, column = matrix.nonzero()
            shape, places, values = matrix.shape, (row, column), matrix[row, column]
        rows, columns = shape
        indices = [np.ascontiguousarray(each, np.int64) for each in places]
        values = as_vector(values, name)
        address = create(
            "rw_transfer_create_sparse", rows, columns, values.size, *indices, values, 0
        )
    return Handle(address, "rw_transfer_destroy"), columns


def _with_args(function: Any, args: list[Any] | None) -> Any:
    """Appends whatever the list holds at each call, since a solve may replace its entries."""
    if args is None or not callable(function) or is_compiled(function):
        return function
    return lambda *vectors: function(*vectors, *args)


def attach_levels(problem: Problem, levels: Sequence[Level]) -> None:
    """Gives a minimisation problem, not yet frozen, its coarser levels."""
    for number, level in enumerate(levels, start=1):
        if not isinstance(level, Level):
            raise TypeError(f"level {number} must be a Level, not {level!r:.60}")
        try:
            prolongation, n = _transfer(problem, level.prolongation, "the prolongation")
            restriction = None
            if level.restriction is not None:
                restriction, _ = _transfer(problem, level.restriction, "the restriction")
            shared = problem.args if level.args is None else None
            coarse = objective_problem(
                _with_args(level.f, shared),
                n,
                problem.guard,
                grad=_with_args(level.grad, shared),
                hess=_with_args(level.hess, shared),
                hessp=_with_args(level.hessp, shared),
                third=_with_args(level.third, shared),
                args=() if level.args is None else level.args,
            )
        except (TypeError, ValueError) as error:
            raise type(error)(f"level {number}: {error}") from None
        call("rw_problem_add_level", problem, coarse, prolongation, restriction)
        problem.keep.append(coarse)
        problem.is_interpreted |= coarse.is_interpreted

"""Minimisation by blocks of variables."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import as_vector
from ._library import call, last_error
from .problem import Function, Problem
from .solver import Solver

__all__ = ["block_spectral_radius"]


def _integers(value: Any, name: str) -> NDArray[np.int64]:
    array = np.asarray(value)
    if array.ndim != 1 or array.dtype.kind not in "biuf" or (array != np.floor(array + 0.0)).any():
        raise ValueError(f"{name} must be a sequence of integers, not {value!r:.60}")
    return array.astype(np.int64)


def _labels(blocks: Any, n: int) -> NDArray[np.int64]:
    blocks = blocks if isinstance(blocks, np.ndarray) else list(blocks)
    if all(np.isscalar(block) for block in blocks):
        labels = _integers(blocks, "blocks")
        if labels.size != n:
            raise ValueError(
                f"blocks has {labels.size} labels; expected one for each variable, {n}"
            )
        return labels
    labels, uses = np.zeros(n, np.int64), np.zeros(n, np.int64)
    for label, block in enumerate(blocks):
        members = np.ravel(range(n)[block] if isinstance(block, slice) else block)
        if members.dtype == bool and members.size == n:
            members = np.flatnonzero(members)
        members = _integers(members, f"blocks[{label}]")
        if ((members < -n) | (members >= n)).any():
            raise ValueError(f"blocks[{label}] has an index outside the {n} variables")
        labels[members] = label
        np.add.at(uses, members, 1)
    if (uses != 1).any():
        j = np.flatnonzero(uses != 1)[0]
        raise ValueError(f"variable {j} is in {uses[j]} blocks; each must be in exactly one")
    return labels


def attach_blocks(problem: Problem, blocks: Any) -> None:
    """Splits a problem, not yet frozen, by a label for each variable, or by a list of blocks.

    Each block is a sequence of indices, a slice or a mask.
    """
    call("rw_problem_set_blocks", problem, problem.n, _labels(blocks, problem.n))


def block_spectral_radius(f: Function, x: ArrayLike, blocks: Any, **keywords: Any) -> float:
    """The rate of method="block-newton" near the stationary point x. Below 1, it converges there.

    The keywords are those of minimize, such as grad, hess, args and step_size.
    """
    x = as_vector(x, "x")
    keywords["method"] = "block-newton"
    solver = Solver(f, x, kind="minimize", blocks=blocks, **keywords)
    radius = ctypes.c_double()
    arguments = solver.handle, x.size, x, ctypes.byref(radius)
    if solver.problem.guard.run(call, "rw_solver_compute_block_radius", *arguments):
        raise ArithmeticError(last_error())
    return radius.value

"""Problems whose data are split across the ranks of an mpi4py communicator."""

import contextlib
import dataclasses
import importlib
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _signatures
from ._arrays import as_bounds, as_vector, require_finite, view
from ._callbacks import is_compiled
from ._library import call, callback_type, create
from .equations import _set_jacobian, _set_operators, first_residual
from .problem import Function, Problem, as_args, require_function, split_pair
from .result import Result
from .solver import Solver

__all__ = ["DistributedSolver", "solve_distributed"]

_SPLITS = {
    "unknowns": _signatures.ROOTWARD_SPLIT_UNKNOWNS,
    "residuals": _signatures.ROOTWARD_SPLIT_RESIDUALS,
    "both": _signatures.ROOTWARD_SPLIT_BOTH,
}
_OPERATORS = "jvp", "vjp", "gram", "preconditioner", "preconditioner_setup"
_NOTHING = np.empty(1)


def solve_distributed(
    f: Function, x0: ArrayLike, jac: Function | bool | None = None, args: Any = (), **keywords: Any
) -> Result:
    """DistributedSolver(f, x0, jac=jac, args=args, **keywords).solve()."""
    return DistributedSolver(f, x0, jac=jac, args=args, **keywords).solve()


class DistributedSolver(Solver):
    """A Solver that all ranks of comm create, start and step together.

    comm is an mpi4py communicator or a Fortran handle, and kind is "roots" or "least_squares".
    split says what each rank holds a share of: "unknowns", "residuals" or "both", which is
    matrix-free. Arrays, in results too, are this rank's; global_shape and offsets place them.
    An exception on one rank is raised there as it was, and as a RuntimeError on the others.
    """

    def __init__(
        self,
        f: Function,
        x0: ArrayLike,
        *,
        comm: Any,
        split: str,
        kind: str = "roots",
        jac: Any = None,
        args: Any = (),
        m: int | None = None,
        jac_order: str = "C",
        matrix_free: bool = False,
        **keywords: Any,
    ) -> None:
        mpi = importlib.import_module("mpi4py.MPI")
        self.comm = comm = mpi.Comm.f2py(comm) if isinstance(comm, int) else comm
        operators = {name: keywords.pop(name, None) for name in _OPERATORS}
        matrix_free |= any(each is not None for each in operators.values())
        with _together(comm):
            x = x0 = as_vector(x0, "x0")
            require_finite(x0, "x0")
            if keywords.get("bounds") is not None:
                x = np.clip(x0, *as_bounds(keywords["bounds"], x0.size))
            _require_supported(f, jac, m, kind, split, matrix_free, keywords)
        if isinstance(jac, bool):
            f, jac = split_pair(f) if jac else (f, None)
        with _together(comm):
            if m is None:
                m = x0.size if is_compiled(f) else first_residual(f, x, as_args(args)).size

        reduce = _reduction(mpi, comm)
        layout = m, x0.size, _SPLITS[split], comm.rank, comm.size, reduce, None
        address = create(f"rw_problem_create_distributed_{kind}", *layout)
        problem = _Share(address, m, x0.size, keep=[reduce])
        with _together(comm):
            problem.is_roots = kind == "roots"
            problem.set_args(args)
            residual = problem.point_callback("rw_residual_fn", "f", f, (m,))
            call("rw_problem_set_residual", problem, residual)
            if jac is not None:
                _set_jacobian(problem, jac, jac_order, x, None)
            elif matrix_free or split == "both":
                _set_operators(problem, **operators)
            problem.require_args_used()
        with _together(comm):
            super().__init__(problem, x0, **keywords)
        sizes = np.empty((4, 1), np.int64)
        call("rw_problem_get_layout", problem, *sizes)
        self.global_shape: tuple[int, ...] = tuple(sizes[:2, 0].tolist())
        self.offsets: tuple[int, ...] = tuple(sizes[2:, 0].tolist())

    def _start(self, x0: ArrayLike | None, args: Any) -> int:
        with _together(self.comm):
            x0 = None if x0 is None else as_vector(x0, "x0", self.problem.n)
        return super()._start(x0, args)

    def _run(self, operation: Callable[..., int], *arguments: Any) -> int:
        with contextlib.nullcontext() if self._is_busy else _together(self.comm):
            return super()._run(operation, *arguments)

    def result(self) -> Result:
        return self._complete(super().result())

    def _record(self, state: Result) -> None:
        # Without rows, Solver would record the objective.
        super()._record(dataclasses.replace(state, objective=self._complete(state).residual_norm))

    def _complete(self, result: Result) -> Result:
        if result.residual is None:  # This rank has no rows, which looks like a minimisation.
            result.residual = np.empty(0)
            is_known = not math.isnan(result.objective)
            result.residual_norm = self.get("residual_norm") if is_known else math.nan
        return result


class _Share(Problem):
    def callback(self, type_name: str, name: str, function: Any, evaluate: Function) -> Any:
        def with_empty_arrays(*pointers: int | None) -> Any:
            return evaluate(*[_NOTHING.ctypes.data if each is None else each for each in pointers])

        is_empty = self.m == 0 or self.n == 0  # Then C may pass NULL.
        return super().callback(
            type_name, name, function, with_empty_arrays if is_empty else evaluate
        )


def _require_supported(
    f: Any, jac: Any, m: Any, kind: str, split: str, matrix_free: bool, keywords: dict[str, Any]
) -> None:
    if split not in _SPLITS:
        raise ValueError(f'split must be "unknowns", "residuals" or "both", not {split!r}')
    if kind not in ("roots", "least_squares"):
        raise ValueError(f'a distributed kind must be "roots" or "least_squares", not {kind!r}')
    if keywords.get("band") is not None:
        raise ValueError("a band is not supported when distributed")
    if jac and matrix_free:
        raise ValueError("a distributed matrix-free problem takes jvp and vjp, not jac")
    # Whether the pair is known already would differ between ranks, and f may communicate.
    if jac is True and split != "residuals":
        raise ValueError('jac=True is supported only with split="residuals"')
    if not is_compiled(f):
        require_function(f, "f")
    elif m is None and (kind, split) != ("roots", "both"):
        raise TypeError("a compiled f needs m, the number of residuals on this rank")


def _reduction(mpi: Any, comm: Any) -> Any:
    """It goes on after another callback has raised, or the other ranks would wait for ever."""
    operations = {
        _signatures.ROOTWARD_REDUCE_SUM: mpi.SUM,
        _signatures.ROOTWARD_REDUCE_MAX: mpi.MAX,
    }

    def reduce(count: int, values: int, operation: int, _: None) -> int:
        try:
            comm.Allreduce(mpi.IN_PLACE, view(values, (count,)), operations[operation])
        except BaseException:
            return 1
        return 0

    return callback_type("rw_reduce_fn")(reduce)


@contextlib.contextmanager
def _together(comm: Any) -> Iterator[None]:
    """If the block raises on any rank, it raises on all."""
    try:
        yield
    except BaseException as error:
        comm.allgather(repr(error))
        raise
    for rank, raised in enumerate(comm.allgather(None)):
        if raised is not None:
            raise RuntimeError(f"rank {rank} raised {raised}")

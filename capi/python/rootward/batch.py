"""Many independent solves in one call."""

import os
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Array, as_real
from ._callbacks import is_compiled
from ._library import check, function, last_error
from ._signatures import ROOTWARD_INVALID_ARGUMENT
from .problem import Function, as_args, split_pair
from .solver import Solver

__all__ = ["BatchResult", "solve_batch"]

_FUNCTIONS = "jac grad hess hessp third jvp vjp gram preconditioner preconditioner_setup"
_NOT_IN_A_BATCH = "callback", "progress", "history", "covariance", "levels", "blocks"


@dataclass(eq=False)
class BatchResult:
    """A row for each instance. What an instance does not have is NaN.

    status holds the values of Status, or -1 for a start that is not finite. value is the residual
    norm or, in minimisation, the objective. message explains the first failure.
    """

    x: Array
    status: NDArray[np.int32]
    value: Array
    iterations: NDArray[np.int64]
    standard_errors: Array | None
    message: str = "every instance converged"

    @property
    def success(self) -> NDArray[np.bool_]:
        return np.logical_not(self.status)


def solve_batch(
    f: Function,
    x0: ArrayLike,
    jac: Function | bool | None = None,
    args: Any = (),
    *,
    data: Any = None,
    kind: str = "roots",
    threads: int | None = None,
    standard_errors: bool = False,
    **keywords: Any,
) -> BatchResult:
    """Solves an instance for each row of x0, or for each item of data from a single start.

    Python functions are called as f(x, data[i], *args), or without data as f(x, *args). Compiled
    ones get the address of data[i], as doubles or a record, and run without the interpreter's lock.
    kind is "roots", "least_squares" or "minimize"; the other keywords are those of Solver.
    threads is by default OpenMP's number, and 1 if any function is in Python.
    """
    for name in _NOT_IN_A_BATCH:
        if keywords.get(name):
            raise TypeError(f"a batch does not take {name}")
    if threads is not None and not 0 <= threads < 2**31:
        raise ValueError(f"threads = {threads}; it must be None or a positive number")
    x = _as_starts(x0, data)
    count, n = x.shape
    errors = np.empty((count, n)) if standard_errors else None
    result = BatchResult(
        x, np.empty(count, np.int32), np.empty(count), np.empty(count, np.int64), errors
    )
    if count == 0:
        return result

    derivative = "grad" if kind == "minimize" else "jac"
    if jac is not None:
        keywords[derivative] = jac
    if keywords.get(derivative) is True:
        f, keywords[derivative] = _split_pair_by_thread(f)
    if kind != "minimize":
        _keep_jacobian_stateless(keywords)
    functions = {name: keywords[name] for name in _FUNCTIONS.split() if name in keywords}
    has_compiled = any(map(is_compiled, [f, *functions.values()]))
    records = _as_records(data) if has_compiled and data is not None else None
    sample = int(np.isfinite(x).all(axis=1).argmax())
    binder = _Binder(data, as_args(args), sample)
    keywords |= {name: binder.bind(each) for name, each in functions.items()}
    solver = Solver(binder.bind(f), np.nan_to_num(x[sample]), kind=kind, **keywords)
    if binder.args and not solver.problem.is_interpreted:
        raise TypeError("compiled functions take no args; pass their data as data or user")
    if threads is None:
        threads = int(solver.problem.is_interpreted)
    _run(solver, result, threads, records, binder)
    return result


def _as_starts(x0: ArrayLike, data: Any) -> Array:
    starts = as_real(x0, "x0")
    if data is not None and starts.ndim < 2:
        return np.tile(starts, (len(data), 1))
    if starts.ndim != 2 or (data is not None and len(data) != len(starts)):
        count = "instances" if data is None else len(data)
        raise ValueError(f"x0 has shape {starts.shape}; expected ({count}, n)")
    return starts.copy(order="C")


def _as_records(data: Any) -> NDArray[Any]:
    is_structured = isinstance(data, np.ndarray) and data.dtype.names is not None
    return np.ascontiguousarray(data if is_structured else as_real(data, "data"))


def _split_pair_by_thread(f: Function) -> tuple[Function, Function]:
    # Not threading.local, which a thread of OpenMP's loses after each callback.
    pairs: dict[int, tuple[Function, Function]] = {}

    def own() -> tuple[Function, Function]:
        thread = threading.get_ident()
        return pairs.get(thread) or pairs.setdefault(thread, split_pair(f))

    return lambda *given: own()[0](*given), lambda *given: own()[1](*given)


def _keep_jacobian_stateless(keywords: dict[str, Any]) -> None:
    """A matrix that serves as an operator is kept between calls, and threads would share it."""
    if keywords.get("jac_order") is None:
        keywords["jac_order"] = "C"
    operators = "matrix_free", "gram", "preconditioner", "preconditioner_setup"
    if keywords.get("jac") and any(keywords.get(name) for name in operators):
        raise TypeError("a matrix-free batch takes jvp and vjp, not jac")


class _Binder:
    """Gives Python functions the data of the instance that their thread is solving."""

    def __init__(self, data: Any, args: tuple[Any, ...], sample: int) -> None:
        self.data = data if data is None or isinstance(data, np.ndarray) else list(data)
        self.args = args
        self.first = sample
        self.index: Function = lambda: 0  # The call that finds m comes before the batch.

    def bind(self, given: Any) -> Any:
        data, args = self.data, self.args
        if not callable(given) or is_compiled(given) or hasattr(given, "matvec"):
            return given
        if data is None:
            return (lambda *vectors: given(*vectors, *args)) if args else given
        return lambda *vectors: given(*vectors, data[self.first + self.index()], *args)


def _parts(count: int) -> Iterator[slice]:
    """Ranges that take about a second each, since Ctrl-C gets through only between them."""
    first, size = 0, 32 * (os.cpu_count() or 1)
    while first < count:
        began = time.perf_counter()
        yield slice(first, first + size)
        first += size
        size = int(size * min(max(1 / (time.perf_counter() - began + 1e-9), 1), 100))


def _run(
    solver: Solver, result: BatchResult, threads: int, records: NDArray[Any] | None, binder: _Binder
) -> None:
    count, n = result.x.shape
    stride = 0 if records is None else records.nbytes // count
    arrays = result.x, result.status, result.value, result.iterations, result.standard_errors
    binder.index = function("rw_batch_index", hold_gil=True)
    cause = ""

    def solve(part: slice) -> int:
        nonlocal cause
        x, *others = (
            None if each is None else each[part].ctypes.data for each in (*arrays, records)
        )
        binder.first, statuses = part.start, result.status[part]
        status = function("rw_batch_solve")(
            solver.handle, len(statuses), n, x, threads, *others, stride
        )
        cause = cause or (last_error().split(": ", 2)[-1] if status else "")
        # A start that is not finite fails alone; any other error is the call's.
        is_bad_start = status == ROOTWARD_INVALID_ARGUMENT and "x0[" in last_error()
        return 0 if is_bad_start else check(status)

    for part in _parts(count):
        solver.problem.guard.run(solve, part)
    failed = np.flatnonzero(result.status)
    if failed.size:
        result.message = (
            f"{failed.size} of {count} instances did not converge; "
            f"the first is instance {failed[0]}: {cause}"
        )

"""A solver that can be reused, and stepped."""

import ctypes
import math
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, as_bounds, as_vector
from ._library import Handle, call, create, function, last_error
from .equations import equations_problem
from .objective import objective_problem
from .options import set_option
from .problem import Function, Problem
from .result import Result, Status

__all__ = ["Solver"]

Callback = Callable[[Result], object]


class Solver:
    """Solver(f, x0, kind=...) takes the keywords of solve, least_squares or minimize.

    kind is "roots", "least_squares" or "minimize". In place of f it also takes a ready Problem,
    whose x0 may be None if the model brings its own start. The attribute handle is the rw_solver.
    """

    def __init__(
        self,
        f: Function | Problem,
        x0: ArrayLike | None,
        *,
        kind: str = "roots",
        method: str | None = "auto",
        bounds: Any = None,
        weights: ArrayLike | None = None,
        callback: Callback | None = None,
        progress: bool = False,
        history: bool = False,
        covariance: bool | None = None,
        user: Any = None,
        **keywords: Any,
    ) -> None:
        if x0 is not None or not isinstance(f, Problem):
            x0 = as_vector(x0, "x0", f.n if isinstance(f, Problem) else None).copy()
        self._x0 = x0
        if isinstance(f, Problem):
            problem = f
        elif kind == "minimize":
            assert x0 is not None
            problem = objective_problem(f, x0.size, **_take(keywords, objective_problem))
        elif kind in ("roots", "least_squares"):
            assert x0 is not None
            problem = equations_problem(kind, f, x0, bounds, **_take(keywords, equations_problem))
        else:
            raise ValueError(f'kind must be "roots", "least_squares" or "minimize", not {kind!r}')
        self.problem = problem
        self.handle = Handle(create("rw_solver_create", problem, method), "rw_solver_destroy")
        self.status: Status | None = None
        self._is_busy = False
        self._wants_covariance = problem.wants_covariance if covariance is None else covariance
        self._history: list[float] | None = [] if history or progress else None
        self._callback = callback
        self._progress = progress
        self._user = user
        self.set_options(**keywords)
        if bounds is not None:
            self.set_bounds(bounds)
        if weights is not None:
            self.set_weights(weights)
        if user is not None:
            call("rw_solver_set_user", self.handle, user)
        if callback is not None and not callable(callback):
            raise TypeError(f"callback must be a function, not {callback!r:.60}")
        if callback is not None or self._history is not None:
            this = weakref.proxy(self)
            self._monitor = problem.guard.wrap("rw_monitor_fn", lambda *_: this._observe())
            call("rw_solver_set_monitor", self.handle, self._monitor, None)

    def set_options(self, **options: Any) -> None:
        for name, value in options.items():
            set_option(self.handle, name, value)

    def set_bounds(self, bounds: Any) -> None:
        """Used from the next start. None removes them."""
        sides = (None, None) if bounds is None else as_bounds(bounds, self.problem.n)
        call("rw_solver_set_bounds", self.handle, self.problem.n, *sides)

    def set_weights(self, weights: ArrayLike | None) -> None:
        """Used from the next start. None removes them."""
        m = self.problem.m
        vector = None if weights is None else as_vector(weights, "weights", m)
        call("rw_solver_set_weights", self.handle, m, vector)

    def start(self, x0: ArrayLike | None = None, *, args: Any = None) -> Status:
        """Begins a solve, at the first x0 unless given another. args replaces the callbacks'."""
        start = self._x0 if x0 is None else as_vector(x0, "x0", self.problem.n)
        if args is not None:
            self.problem.set_args(args)
        if x0 is not None or args is not None:
            self.problem.known.clear()
        self.status = None
        status = self._run(call, "rw_solver_start", self.handle, self.problem.n, start)
        self.status = Status(status) if status else Status.CONTINUE
        if self._history is not None:
            self._history = []
            self._record()
        return self.status

    def step(self) -> Status:
        """One iteration. Returns CONTINUE, or how the solve ended."""
        if self.status is None:
            self.start()
        self.status = Status(self._run(function("rw_solver_step"), self.handle))
        return self.status

    def solve(self, x0: ArrayLike | None = None, *, args: Any = None) -> Result:
        """Solves from x0 or with new args. Given neither, it goes on from where it is."""
        if x0 is not None or args is not None or self.status is None:
            self.start(x0, args=args)
        # Returning to the interpreter after each step lets Ctrl-C through.
        while self.step() is Status.CONTINUE:
            pass
        return self._final_result()

    def __iter__(self) -> Iterator[Result]:
        """Steps to the end, and yields the result of each step."""
        while self.step() is Status.CONTINUE:
            yield self.result()
        yield self._final_result()

    @property
    def x(self) -> Array:
        x = np.empty(self.problem.n)
        call("rw_solver_get_x", self.handle, x.size, x)
        return x

    def get(self, name: str) -> Any:
        """Any option or result that the library knows by name."""
        for kind, value in (
            ("int", ctypes.c_int64()),
            ("real", ctypes.c_double()),
            ("string", ctypes.c_char_p()),
        ):
            if (
                function(f"rw_solver_get_{kind}")(self.handle, name.encode(), ctypes.byref(value))
                == 0
            ):
                return value.value.decode() if isinstance(value.value, bytes) else value.value
        raise ValueError(last_error())

    def _get(self, name: str, missing: Any) -> Any:
        try:
            return self.get(name)
        except ValueError:
            return missing

    def result(self) -> Result:
        """The present state."""
        m = self.problem.m
        residual = np.full(m, np.nan) if m else None
        if residual is not None:
            function("rw_solver_get_residual")(self.handle, m, residual.ctypes.data)
        return Result(
            self.x,
            Status.CONTINUE if self.status is None else self.status,
            self._get("message", ""),
            self._get("method", ""),
            residual,
            self._get("residual_norm", math.nan),
            self._get("objective", math.nan),
            self._get("gradient_norm", math.nan),
            self._get("iterations", 0),
            self._get("residual_evaluations", 0),
            self._get("jacobian_evaluations", 0),
            self._get("factorizations", 0),
            history=None if self._history is None else list(self._history),
        )

    def compute_covariance(self) -> tuple[Array, Array, int]:
        """After a least-squares solve: the covariance, the standard errors and the rank."""
        n = self.problem.n
        covariance, errors, rank = np.empty((n, n)), np.empty(n), np.zeros(1, np.int64)
        if self._run(
            call, "rw_solver_compute_covariance", self.handle, n, covariance, errors, rank
        ):
            raise ArithmeticError(last_error())
        return covariance, errors, int(rank[0])

    def _final_result(self) -> Result:
        result = self.result()
        if self._wants_covariance and result.success:
            result.covariance, result.standard_errors, result.rank = self.compute_covariance()
        return result

    def _run(self, operation: Callable[..., int], *arguments: Any) -> int:
        if self._is_busy:
            raise RuntimeError("this Solver is already running; use another one")
        self._is_busy = True
        try:
            return self.problem.guard.run(operation, *arguments)
        finally:
            self._is_busy = False

    def _record(self) -> None:
        assert self._history is not None
        name = "residual_norm" if self.problem.m else "objective"
        self._history.append(self._get(name, math.nan))
        if self._progress:
            if len(self._history) == 1:
                print(f"iteration  evaluations  {name.replace('_', ' '):>14}")
            counts = self._get("iterations", 0), self._get("residual_evaluations", 0)
            print(f"{counts[0]:9d}  {counts[1]:11d}  {self._history[-1]:14.7e}", flush=True)

    def _observe(self) -> bool:
        if self._history is not None:
            self._record()
        answer = self._callback and self._callback(self.result())
        return answer is True or answer is np.True_


def _take(keywords: dict[str, Any], builder: Any) -> dict[str, Any]:
    """Removes and returns the keywords that describe the problem; the rest are options."""
    return {name: keywords.pop(name) for name in builder.__kwdefaults__ if name in keywords}

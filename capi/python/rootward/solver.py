"""A solver that can be reused, and stepped."""

import ctypes
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, as_bounds, as_vector
from ._library import Handle, call, create, function, last_error, unchecked
from ._reader import STATUSES, Reader, pointer_to
from .equations import SMALL_JACOBIAN, equations_problem
from .objective import objective_problem
from .options import set_option
from .problem import Function, Problem, require_function
from .result import Result, Status

__all__ = ["Solver"]

Callback = Callable[[Result], object]

_CONTINUE = Status.CONTINUE
_RESUMABLE = Status.CONTINUE, Status.LIMIT_REACHED, Status.STOPPED
_DRIVERS = {
    hold: [unchecked(f"rw_solver_{verb}", hold_gil=hold) for verb in ("start", "step", "solve")]
    for hold in (False, True)
}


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
        self.problem = problem = (
            f if isinstance(f, Problem) else _build(kind, f, x0, bounds, keywords)
        )
        self.handle = Handle(create("rw_solver_create", problem, method), "rw_solver_destroy")
        self.status: Status | None = None
        self._has_x0 = x0 is not None
        self._x0 = np.zeros(problem.n) if x0 is None else as_vector(x0, "x0", problem.n).copy()
        self._start_arguments = (
            self.handle._as_parameter_,
            ctypes.c_int64(problem.n),
            pointer_to(self._x0),
        )
        # Other threads gain nothing from the gaps between the callbacks of a small problem.
        is_small = (
            problem.is_interpreted and problem.n * max(problem.m, problem.n) <= SMALL_JACOBIAN
        )
        self._c_start, self._c_step, self._c_solve = _DRIVERS[is_small]
        self._reader = Reader(self.handle, problem)
        self._is_busy = False
        self._covariance = covariance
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
        if callback is not None:
            require_function(callback, "callback")
        if callback is not None or self._history is not None:
            this = weakref.proxy(self)
            self._monitor = problem.guard.wrap("rw_monitor_fn", lambda *_: this._observe())
            call("rw_solver_set_monitor", self.handle, self._monitor, None)

    def set_options(self, **options: Any) -> None:
        for name, value in options.items():
            set_option(self.handle, name, value)

    def set_bounds(self, bounds: Any) -> None:
        """Used from the next start. None removes them."""
        n = self.problem.n
        if (
            self.problem.m == 0
            and isinstance(bounds, list)
            and all(type(b) is tuple for b in bounds)
        ):
            raise ValueError(
                "bounds is (lower, upper), not a list of pairs: use tuple(zip(*pairs))"
            )
        sides = (None, None) if bounds is None else as_bounds(bounds, n)
        call("rw_solver_set_bounds", self.handle, n, *sides)

    def set_weights(self, weights: ArrayLike | None) -> None:
        """Used from the next start. None removes them."""
        m = self.problem.m
        vector = None if weights is None else as_vector(weights, "weights", m or None)
        call("rw_solver_set_weights", self.handle, m, vector)

    def start(self, x0: ArrayLike | None = None, *, args: Any = None) -> Status:
        """Begins a solve. x0 and args stay as they last were, unless given."""
        return STATUSES[self._run(self._start, x0, args)]

    def step(self) -> Status:
        """One iteration. Returns CONTINUE, or how the solve ended."""
        if self.status is None:
            self.start()
        self.status = STATUSES[self._run(self._c_step, self.handle._as_parameter_)]
        return self.status

    def solve(self, x0: ArrayLike | None = None, *, args: Any = None) -> Result:
        """Starts and solves. Given no argument, it resumes a solve that has not ended."""
        self.status = STATUSES[self._run(self._solve, x0, args)]
        return self._final_result()

    def __iter__(self) -> Iterator[Result]:
        """Like solve(), but yields the result of each step."""
        if self.status not in _RESUMABLE:
            self.start()
        while self.step() is _CONTINUE:
            yield self.result()
        yield self._final_result()

    @property
    def x(self) -> Array:
        return self.result().x

    def result(self) -> Result:
        """The present state."""
        result = self._reader.read(_CONTINUE if self.status is None else self.status, self._x0)
        if self._history is not None:
            result.history = list(self._history)
        return result

    def get(self, name: str) -> Any:
        """Any option or result that the library knows by name."""
        outputs: dict[str, Any] = {
            "string": ctypes.c_char_p(),
            "int": ctypes.c_int64(),
            "real": ctypes.c_double(),
        }
        for kind, output in outputs.items():
            getter = function(f"rw_solver_get_{kind}")
            if getter(self.handle, name.encode(), ctypes.byref(output)) == 0:
                return output.value.decode() if isinstance(output.value, bytes) else output.value
        raise ValueError(last_error())

    def compute_covariance(self) -> tuple[Array, Array, int]:
        """After a least-squares solve: the covariance, the standard errors and the rank."""
        found = self._try_covariance(required=True)
        if found is None:
            raise ArithmeticError(last_error())
        return found

    def _try_covariance(self, *, required: bool) -> tuple[Array, Array, int] | None:
        """None if the Jacobian fails at x or, unless required, if the library refuses."""
        n = self.problem.n
        covariance, errors, rank = np.empty((n, n)), np.empty(n), ctypes.c_int64()
        outputs = pointer_to(covariance), pointer_to(errors), ctypes.byref(rank)

        def compute() -> int:
            status: int = function("rw_solver_compute_covariance")(self.handle, n, *outputs)
            return status if required else abs(status)

        return None if self._run(compute) else (covariance, errors, rank.value)

    def _run(self, operation: Callable[..., int], *arguments: Any) -> int:
        if self._is_busy:
            raise RuntimeError("this Solver is already running; use another one")
        self._is_busy = True
        try:
            return self.problem.guard.run(operation, *arguments)
        finally:
            self._is_busy = False

    def _start(self, x0: ArrayLike | None, args: Any) -> int:
        problem = self.problem
        if x0 is not None:
            self._x0[...] = as_vector(x0, "x0", problem.n)
            self._has_x0 = True
        if args is not None:
            problem.set_args(args)
            problem.require_args_used()
        if self.status is not None:
            problem.known.clear()
        self.status = None
        arguments = self._start_arguments
        status: int = self._c_start(*arguments if self._has_x0 else (*arguments[:2], None))
        if status < 0 or problem.guard.error is not None:
            problem.known.clear()
            return status
        self.status = STATUSES[status] if status else _CONTINUE
        if self._history is not None:
            self._history = []
            self._record(self._reader.read(self.status, self._x0))
        return self.status

    def _solve(self, x0: ArrayLike | None, args: Any) -> int:
        status: int = _CONTINUE
        if x0 is not None or args is not None or self.status not in _RESUMABLE:
            status = self._start(x0, args)
        # Ctrl-C gets through only where the interpreter runs: in a callback, or between steps.
        advance = self._c_solve if self.problem.is_interpreted else self._c_step
        handle = self.handle._as_parameter_
        while status == 1:
            status = advance(handle)
        return status

    def _final_result(self) -> Result:
        result = self.result()
        wanted = self.problem.wants_covariance if self._covariance is None else self._covariance
        if wanted and result.success:
            found = self._try_covariance(required=self._covariance is not None)
            if found is not None:
                result.covariance, result.standard_errors, result.rank = found
        return result

    def _record(self, state: Result) -> None:
        assert self._history is not None
        self._history.append(state.residual_norm if self.problem.m else state.objective)
        if self._progress:
            if len(self._history) == 1:
                measure = "residual norm" if self.problem.m else "objective"
                print(f"iteration  evaluations  {measure:>14}")
            row = f"{state.iterations:9d}  {state.nfev:11d}  {self._history[-1]:14.7e}"
            print(row, flush=True)

    def _observe(self) -> bool:
        state = self._reader.read(_CONTINUE, self._x0)
        if self._history is not None:
            self._record(state)
        answer = None if self._callback is None else self._callback(state)
        return answer is True or answer is np.True_


def take_keywords(keywords: dict[str, Any], builder: Any) -> dict[str, Any]:
    """Removes and returns the keywords that describe the problem; the rest are the solver's."""
    return {name: keywords.pop(name) for name in builder.__kwdefaults__ if name in keywords}


def _build(kind: str, f: Function, x0: Any, bounds: Any, keywords: dict[str, Any]) -> Problem:
    x0 = as_vector(x0, "x0")
    if kind == "minimize":
        return objective_problem(f, x0.size, **take_keywords(keywords, objective_problem))
    if kind not in ("roots", "least_squares"):
        raise ValueError(f'kind must be "roots", "least_squares" or "minimize", not {kind!r}')
    problem = equations_problem(kind, f, x0, bounds, **take_keywords(keywords, equations_problem))
    problem.known.clear()  # The data behind f may change before the first start.
    return problem

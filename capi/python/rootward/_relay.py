"""Solves small problems without ctypes callbacks, which cost as much as a small function does.

The library's relay calls PyObject_IsTrue on an Evaluation, whose __bool__ runs the user's function.
The interpreter's lock is held throughout, so an exception just stays pending while the relay stops
the solve, and ctypes raises it on return.
"""

import ctypes
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy import ndarray

from ._arrays import FLOAT, Array, as_shape
from ._library import Handle, check, create, unchecked
from ._reader import STATUSES, pointer_to
from ._sparse import as_dense
from .equations import wants_covariance
from .problem import Problem
from .result import Result
from .solver import Solver

_IS_TRUE = ctypes.pythonapi["PyObject_IsTrue"]
_solve = unchecked("rw_relay_solve")
_supply = unchecked("rw_relay_supply")
_compute_covariance = unchecked("rw_solver_compute_covariance")
_NUMBERS = frozenset([float, np.float64, int])
_SEQUENCES = frozenset([list, tuple])
_WHOLE = slice(None)


class Points:
    """Gives each call an x of its own: a row of a block is quicker to make than a copy."""

    __slots__ = ("block", "latest", "relay", "rows")

    def __init__(self, n: int) -> None:
        self.latest = np.empty(n)
        self.block: Array | None = None  # Alive for as long as the relay may write to it.
        self.rows: Iterator[Array] = iter(())
        self.relay = ctypes.c_void_p()

    def refill(self) -> Array:
        """For when the rows have run out. Returns the present point."""
        n = self.latest.size
        block = np.empty((max(16, 512 // n), n))
        check(_supply(self.relay, ctypes.c_int64(len(block)), pointer_to(block)))
        self.block, self.rows = block, iter(block)
        return self.latest.copy()


class Evaluation:
    """Its truth test writes function(x, *args) to output, and is false.

    A small solve spends most of its time there, so the usual values pass without a further call.
    """

    __slots__ = ("args", "function", "is_vector", "m", "memory", "n", "output", "points", "shape")

    def __init__(self, points: Points, shape: tuple[int, ...]) -> None:
        self.function: Any = None
        self.args: tuple[Any, ...] = ()
        self.points = points
        self.shape = shape
        self.is_vector = len(shape) == 1
        self.m, self.n = shape[0], shape[-1]
        self.output = np.empty(shape)
        self.memory: Any = self.output.reshape(-1).data

    def __bool__(self) -> bool:
        function = self.function
        for x in self.points.rows:  # noqa: B007 (next is slower)
            break
        else:
            x = self.points.refill()
        value = function(x, *self.args) if self.args else function(x)
        if type(value) is ndarray:
            if self.is_vector:
                try:
                    self.memory[_WHOLE] = value  # Refuses any other type or shape.
                    return False
                except (ValueError, BufferError):
                    pass
            elif value.dtype is FLOAT and value.shape == self.shape:
                self.output[...] = value
                return False
        elif type(value) in _SEQUENCES and len(value) == self.m:
            memory, count = self.memory, 0
            if self.is_vector:
                for entry in value:
                    if type(entry) in _NUMBERS:
                        memory[count] = entry
                        count += 1
            else:
                for row in value:
                    if type(row) in _SEQUENCES and len(row) == self.n:
                        for entry in row:
                            if type(entry) in _NUMBERS:
                                memory[count] = entry
                                count += 1
            if count == len(memory):
                return False
        convert, name = (as_shape, "f") if self.is_vector else (as_dense, "jac")
        self.output[...] = convert(value, f"the value of {name}", self.shape)
        return False


class Relay(Handle):
    """A solver of fixed sizes and options, which takes its functions anew for each solve."""

    def __init__(
        self, kind: str, m: int, n: int, has_jacobian: bool, keywords: dict[str, Any]
    ) -> None:
        problem = Problem(create(f"rw_problem_create_{kind}", m, n), m, n)
        points = Points(n)
        self._x = x = points.latest
        self._residual, self._jacobian = Evaluation(points, (m,)), Evaluation(points, (m, n))
        arrays = x, self._residual.output, self._jacobian.output if has_jacobian else None
        contexts = id(self._residual), id(self._jacobian)
        address = create("rw_relay_create", problem, m, n, *arrays, _IS_TRUE, *contexts)
        super().__init__(address, "rw_relay_destroy")
        points.relay = self._as_parameter_

        # Its own methods must not run: they would call back without the interpreter's lock.
        solver = Solver(problem, None, **keywords)
        self._handle, self._reader = solver.handle, solver._reader
        self._arguments = self._as_parameter_, solver.handle._as_parameter_

        asked = keywords.get("covariance")
        self._requires_covariance = bool(asked)
        self._wants_covariance = wants_covariance(kind, m, n, True) if asked is None else asked
        if self._wants_covariance:
            self._spread = covariance, errors, rank = (
                np.empty((n, n)),
                np.empty(n),
                ctypes.c_int64(),
            )
            outputs = pointer_to(covariance), pointer_to(errors), ctypes.byref(rank)
            self._covariance_arguments = self._arguments[1], ctypes.c_int64(n), *outputs

    def solve(self, f: Any, jac: Any, args: tuple[Any, ...], x0: Array, first: Array) -> Result:
        """first is F(x0). After an exception the relay still holds the functions: drop it."""
        residual, jacobian = self._residual, self._jacobian
        residual.function = f
        jacobian.function = jac
        residual.args = jacobian.args = args
        self._x[...] = x0
        residual.output[...] = first
        status = _solve(*self._arguments)
        result = self._reader.read(STATUSES[status if status >= 0 else check(status)], x0)
        if self._wants_covariance and status == 0:
            self._add_covariance(result)
        residual.function = jacobian.function = None
        residual.args = jacobian.args = ()
        return result

    def _add_covariance(self, result: Result) -> None:
        status = _compute_covariance(*self._covariance_arguments)
        if status == 0:
            covariance, errors, rank = self._spread
            result.covariance, result.standard_errors = covariance.copy(), errors.copy()
            result.rank = rank.value
        elif self._requires_covariance:
            check(status)

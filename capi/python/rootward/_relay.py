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


class Points:
    """Gives each call an x of its own: a row of a block is quicker to make than a copy."""

    __slots__ = ("block", "latest", "relay", "rows")

    def __init__(self, n: int) -> None:
        self.latest = self.block = np.empty(n)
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

    __slots__ = ("args", "function", "m", "memory", "n", "output", "points", "shape")

    def __init__(self, points: Points, shape: tuple[int, ...]) -> None:
        self.function: Any = None
        self.args: tuple[Any, ...] = ()
        self.points = points
        self.shape = shape
        self.m, self.n = shape[0], shape[-1]
        self.output = np.empty(shape)
        self.memory: Any = self.output.reshape(-1).data


class Residual(Evaluation):
    __slots__ = ()

    def __bool__(self) -> bool:
        function, x = self.function, next(self.points.rows, None)
        if x is None:
            x = self.points.refill()
        value = function(x, *self.args) if self.args else function(x)
        if type(value) is ndarray:
            try:
                self.memory[:] = value  # Refuses any other type or shape.
                return False
            except (ValueError, BufferError):
                pass
        elif type(value) in _SEQUENCES and len(value) == self.m:
            memory, index = self.memory, 0
            for entry in value:
                if type(entry) not in _NUMBERS:
                    break
                memory[index] = entry
                index += 1
            else:
                return False
        self.output[...] = as_shape(value, "the value of f", self.shape)
        return False


class Jacobian(Evaluation):
    __slots__ = ()

    def __bool__(self) -> bool:
        function, x = self.function, next(self.points.rows, None)
        if x is None:
            x = self.points.refill()
        value = function(x, *self.args) if self.args else function(x)
        if type(value) is ndarray:
            if value.dtype is FLOAT and value.shape == self.shape:
                self.output[...] = value
                return False
        elif type(value) in _SEQUENCES and len(value) == self.m:
            memory, index = self.memory, 0
            for row in value:
                if type(row) in _SEQUENCES and len(row) == self.n:
                    for entry in row:
                        if type(entry) in _NUMBERS:
                            memory[index] = entry
                            index += 1
            if index == len(memory):
                return False
        self.output[...] = as_dense(value, "the value of jac", self.shape)
        return False


class Relay(Handle):
    """A solver of fixed sizes and options, which takes its functions anew for each solve."""

    def __init__(
        self, kind: str, m: int, n: int, has_jacobian: bool, keywords: dict[str, Any]
    ) -> None:
        problem = Problem(create(f"rw_problem_create_{kind}", m, n), m, n)
        points = Points(n)
        self._x = x = points.latest
        self._residual, self._jacobian = Residual(points, (m,)), Jacobian(points, (m, n))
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
            self._spread = covariance, errors, rank = np.empty((n, n)), np.empty(n), ctypes.c_int64()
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

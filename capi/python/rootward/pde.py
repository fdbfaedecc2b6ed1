"""Second-order differential equations in 1 to 3 dimensions, by collocation with a network."""

import ctypes
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _signatures
from ._arrays import Array, as_real, as_shape, view
from ._callbacks import Guard, compiled_pointer, is_compiled
from ._library import Handle, call, create, function, last_error
from .problem import Function, Problem, require_function
from .result import Result, Status
from .solver import Solver

__all__ = ["Dirichlet", "Neumann", "PdeSolver", "Points", "Robin", "Solution", "solve"]


@dataclass(frozen=True)
class Robin:
    """alpha u + beta du/dn = value, n being the outward normal. Each is a number or a g(z)."""

    alpha: Any
    beta: Any
    value: Any = 0.0


class Dirichlet(Robin):
    """u = value. A bare number or function means the same."""

    def __init__(self, value: Any = 0.0) -> None:
        super().__init__(1.0, 0.0, value)


class Neumann(Robin):
    """du/dn = value, n being the outward normal."""

    def __init__(self, value: Any = 0.0) -> None:
        super().__init__(0.0, 1.0, value)


@dataclass(frozen=True)
class Points:
    """A domain of your own points, each array of shape (t, N).

    boundary is one array, or a dict of named parts. normals, for du/dn, takes the same form.
    Without validation points, an eighth of the points is held out of the fit.
    """

    interior: ArrayLike
    boundary: Any
    normals: Any = None
    validation: ArrayLike | None = None


@dataclass(eq=False)
class Solution:
    """A fitted network, to be called like a function. result is the solver's own account."""

    validation_residual: float
    neurons: int
    status: Status
    message: str
    result: Result = field(repr=False)
    dimension: int
    _problem: Problem = field(repr=False)

    @property
    def success(self) -> bool:
        return self.status is Status.OK

    def __call__(self, points: ArrayLike) -> Array:
        """u at points of shape (..., N). In one dimension the last axis may be left out."""
        return self._evaluate(points, 0)

    def gradient(self, points: ArrayLike) -> Array:
        """Of shape (..., N)."""
        return self._evaluate(points, 1)

    def hessian(self, points: ArrayLike) -> Array:
        """Of shape (..., N, N)."""
        return self._evaluate(points, 2)

    def _evaluate(self, points: ArrayLike, order: int) -> Array:
        z, x, dimension = as_real(points, "points"), self.result.x, self.dimension
        if dimension == 1 and (z.ndim < 2 or z.shape[-1] != 1):
            z = z[..., None]
        if z.shape[-1:] != (dimension,):
            raise ValueError(f"points has shape {z.shape}; expected (..., {dimension})")
        values = np.empty(z.shape[:-1] + (dimension,) * order)
        outputs = [values if each == order else None for each in range(3)]
        where = z.size // dimension, dimension, np.ascontiguousarray(z)
        call("rw_pde_evaluate", self._problem, x.size, x, *where, *outputs)
        return values[()]


def _as_points(value: Any, name: str) -> Array:
    points = as_real(value, name)
    if points.ndim > 2:
        raise ValueError(f"{name} has shape {points.shape}; expected (t, N)")
    return np.ascontiguousarray(points if points.ndim == 2 else points.reshape(-1, 1))


def _one_for_each(value: Any, name: str, count: int) -> Array:
    """A column will do, since z is one in one dimension."""
    values = as_real(value, f"the value of {name}")
    column = values.shape == (count, 1)
    return values[:, 0] if column else as_shape(values, f"the value of {name}", (count,))


def _sampler(given: Any, name: str) -> Callable[[Array], Array]:
    """For a number, or a function of points that returns one number or one for each."""
    constant = None if callable(given) else as_shape(given, name, ())

    def sample(z: Array) -> Array:
        if constant is not None:
            return constant
        values = as_real(given(z.copy()), f"the value of {name}")
        return _one_for_each(values, name, len(z)) if values.ndim else values

    return sample


class _Model:
    """An rw_pde, and the callbacks that it needs kept alive."""

    def __init__(self, equation: Function, domain: Any, boundary: Any) -> None:
        self.guard = Guard()
        self.keep: list[Any] = []
        pointer = self._equation(equation)
        if isinstance(domain, Points):
            parts = self._create_on_points(domain, pointer)
        else:
            parts = self._create_on_box(domain, pointer)
        for part, conditions in self._by_part(boundary, parts, isinstance(domain, Points)):
            for condition in conditions if isinstance(conditions, list | tuple) else [conditions]:
                if condition is not None:
                    call("rw_pde_add_condition", self.handle, part, self._condition(condition))

    def _create_on_box(self, domain: Any, equation: Any) -> list[Any]:
        ends = np.atleast_2d(as_real(domain, "domain"))
        if ends.shape[1:] != (2,):
            raise ValueError(
                f"domain has shape {ends.shape}; expected (lower, upper) for each axis"
            )
        self.dimension = len(ends)
        address = create("rw_pde_create_box", len(ends), *ends.T.copy(), equation)
        self.handle = Handle(address, "rw_pde_destroy")
        return list(range(ends.size))

    def _create_on_points(self, domain: Points, equation: Any) -> list[Any]:
        z = _as_points(domain.interior, "interior")
        self.dimension = z.shape[1]
        self.handle = Handle(
            create("rw_pde_create_points", *z.shape, z, equation), "rw_pde_destroy"
        )
        parts, normals = domain.boundary, domain.normals
        if not isinstance(parts, dict):
            parts, normals = {None: parts}, {None: normals}
        elif not isinstance(normals := {} if normals is None else normals, dict):
            raise TypeError("normals must be a dict of parts, as the boundary is")
        for name, points in parts.items():
            z, outward = _as_points(points, "the boundary"), normals.get(name)
            if outward is not None:
                outward = np.ascontiguousarray(as_shape(outward, "normals", z.shape))
            call("rw_pde_add_boundary", self.handle, *z.shape, z, outward)
        if domain.validation is not None:
            z = _as_points(domain.validation, "validation")
            call("rw_pde_set_validation_points", self.handle, *z.shape, z)
        return list(parts)

    def _by_part(self, boundary: Any, parts: list[Any], is_named: bool) -> list[tuple[int, Any]]:
        if isinstance(boundary, dict):
            if not is_named or boundary.keys() != set(parts):
                raise ValueError(f"boundary names {list(boundary)}, not the parts of the domain")
            return [(part, boundary[name]) for part, name in enumerate(parts)]
        if isinstance(boundary, np.ndarray):
            boundary = boundary.tolist()
        if not isinstance(boundary, list | tuple):
            return [(_signatures.ROOTWARD_WHOLE_BOUNDARY, boundary)]
        pairs = [boundary] if self.dimension == 1 and len(boundary) == 2 else boundary
        if (
            is_named
            or [isinstance(pair, list | tuple) and len(pair) for pair in pairs]
            != [2] * self.dimension
        ):
            raise ValueError(
                "boundary must be one condition, a (lower, upper) pair for each axis of a box, "
                "or a dict with the parts of Points"
            )
        return list(enumerate(side for pair in pairs for side in pair))

    def _pointer(self, type_name: str, name: str, given: Any, body: Callable[..., None]) -> Any:
        compiled = is_compiled(given)
        pointer = (
            compiled_pointer(given, type_name, name)
            if compiled
            else self.guard.wrap(type_name, body)
        )
        self.keep += given, pointer
        return pointer

    def _equation(self, equation: Function) -> Any:
        if not is_compiled(equation):
            require_function(equation, "equation")

        def evaluate(t: int, n: int, z: int, u: int, du: int, d2u: int, out: int, _: int) -> None:
            point = view(z, (t, n)).copy(), view(u, (t,)).copy()
            derivatives = view(du, (t, n)).copy(), view(d2u, (t, n, n)).copy()
            # The solver probes beyond where the equation is defined, and copes with what it finds.
            with np.errstate(all="ignore"):
                residual = equation(*point, *derivatives)
            view(out, (t,))[:] = _one_for_each(residual, "equation", t)

        return self._pointer("rw_pde_equation_fn", "equation", equation, evaluate)

    def sampled(self, type_name: str, name: str, terms: list[Any]) -> Any:
        """The C callback that fills one output with each term."""
        samplers = [_sampler(term, name) for term in terms]

        def evaluate(t: int, n: int, z: int, *outputs: int) -> None:
            for sample, output in zip(samplers, outputs, strict=False):
                view(output, (t,))[:] = sample(view(z, (t, n)))

        return self._pointer(type_name, name, terms[0], evaluate)

    def _condition(self, condition: Any) -> Any:
        if isinstance(condition, Robin):
            terms = [condition.value, condition.alpha, condition.beta]
            if any(map(is_compiled, terms)):
                raise TypeError("a compiled condition sets alpha and beta itself; give it bare")
        elif hasattr(condition, "_fields"):
            raise TypeError(f"{condition!r} is not a condition of rootward.pde")
        else:
            terms = [condition]
        return self.sampled("rw_pde_condition_fn", "boundary", terms)


class PdeSolver(Solver):
    """A Solver whose x is the network, and whose callback receives a Solution. See solve."""

    def __init__(
        self,
        equation: Function,
        domain: Any,
        boundary: Any = 0.0,
        *,
        guess: Any = None,
        activation: str = "tanh",
        neurons: int | None = None,
        method: str | None = "auto",
        x0: ArrayLike | None = None,
        callback: Callable[[Solution], object] | None = None,
        **keywords: Any,
    ) -> None:
        model = _Model(equation, domain, boundary)
        self._dimension = model.dimension
        call("rw_pde_set_activation", model.handle, activation)
        if guess is not None:
            call(
                "rw_pde_set_guess", model.handle, model.sampled("rw_pde_guess_fn", "guess", [guess])
            )
        if neurons is None and method in (None, "auto"):
            neurons = _signatures.ROOTWARD_NEURONS_FOR_AUTO
        elif neurons is None:
            neurons = _signatures.ROOTWARD_NEURONS_FOR_TRAINING
        elif neurons < 1:
            raise ValueError(f"neurons = {neurons}; it must be at least 1")
        address = create("rw_pde_create_problem", model.handle, neurons)
        m, n = ctypes.c_int64(), ctypes.c_int64()
        call("rw_pde_get_sizes", address, ctypes.byref(m), ctypes.byref(n))
        problem = Problem(address, m.value, n.value, keep=model.keep, guard=model.guard)
        this = weakref.proxy(self)
        observe = (lambda _: callback(this.solution())) if callable(callback) else callback
        super().__init__(problem, x0, method=method, callback=observe, **keywords)
        start_at, start_at_guess = self._c_start, function("rw_pde_start")
        self._causes = causes = ["the solver has not been started"]

        def start(handle: Any, n: Any, x: Any) -> int:
            status: int = start_at_guess(handle) if x is None else start_at(handle, n, x)
            causes[0] = last_error()
            return status

        self._c_start = start

    def solution(self) -> Solution:
        """The present network. Raises if the start failed, as it does for data that are NaN."""
        result = self.result()
        if np.isnan(result.residual_norm):
            raise ValueError(self._causes[0])
        miss = ctypes.c_double()
        call("rw_solver_get_real", self.handle, "validation_residual", ctypes.byref(miss))
        ending = result.status, result.message, result
        return Solution(miss.value, self.get("neurons"), *ending, self._dimension, self.problem)


def solve(equation: Function, domain: Any, boundary: Any = 0.0, **keywords: Any) -> Solution:
    """Solves equation(z, u, du, d2u) = 0, given arrays of shapes (t, N), (t,), (t, N), (t, N, N).

    domain: (lower, upper) for each axis, or Points.
    boundary: a condition, which is a number or g(z) for Dirichlet values, a Neumann or a Robin. Or
        one for each part: a (lower, upper) pair for each axis of a box, a dict for Points. A part
        may also have None, or a list of conditions.
    guess: a number or a function of z, such as an earlier Solution, at which to start.
    activation: "tanh", "logistic", "bipolar_sigmoid", "softplus" or "sine".
    method: "auto" fits the output layer only; "lm" and "multilevel" train all the weights.
    neurons: the most that "auto" may use, or the number to train.
    Other keywords, such as validation_tolerance, are those of Solver.
    """
    solver = PdeSolver(equation, domain, boundary, **keywords)
    solver.solve()
    return solver.solution()

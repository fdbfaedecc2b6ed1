"""Free-knot splines: the best piecewise-linear fit or solution, with its knots chosen too."""

import ctypes
import numbers
import weakref
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import as_real, as_shape, as_vector, view
from ._callbacks import Guard, compiled_pointer, is_compiled
from ._library import Handle, call, create, function
from ._spline import Spline
from .problem import Function, Problem
from .solver import Solver

__all__ = [
    "Model",
    "Neumann",
    "Robin",
    "Spline",
    "SplineSolver",
    "approximate",
    "data_model",
    "equation_model",
    "fit",
    "function_model",
    "solve",
]

Curve = Function | float


class Robin(NamedTuple):
    """The boundary condition alpha u + beta u' = value."""

    alpha: float
    beta: float
    value: float = 0.0


class Neumann(NamedTuple):
    """The boundary condition u' = slope."""

    slope: float = 0.0


class Model:
    """What to approximate. data_model, function_model and equation_model make one."""

    handle: Handle

    def __init__(self) -> None:
        self.guard = Guard()
        self.keep: list[Any] = []

    def _create(self, name: str, *arguments: Any) -> "Model":
        self.handle = Handle(create(name, *arguments), "rw_knots_destroy")
        return self

    def _curve(self, curve: Any, name: str) -> Any:
        """The C pointer for a number, a compiled function, or a function of an array."""
        if is_compiled(curve):
            pointer = compiled_pointer(curve, "rw_curve_fn", name)
        else:
            constant = None if callable(curve) else _number(curve, name)
            label = f"the value of {name}"

            def evaluate(count: int, x: int, values: int, _user: int) -> None:
                given = curve(view(x, (count,)).copy()) if constant is None else constant
                array = as_real(given, label)
                view(values, (count,))[:] = (
                    as_shape(array, label, (count,)) if array.ndim else array
                )

            pointer = self.guard.wrap("rw_curve_fn", evaluate)
        self.keep += curve, pointer
        return pointer


def _number(value: Any, name: str) -> float:
    return float(as_shape(value, name, ()))


def _interval(interval: ArrayLike) -> list[float]:
    return [float(end) for end in as_vector(interval, "the interval", 2)]


def data_model(x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Model:
    """The sum of (weights * (s(x) - y))**2. The points may be unsorted, and may repeat an x."""
    x = as_vector(x, "x")
    y = as_vector(y, "y", x.size)
    weights = None if weights is None else as_vector(weights, "weights", x.size)
    return Model()._create("rw_knots_create_fit", x.size, x, y, weights)


def function_model(u: Curve, interval: ArrayLike, weight: Curve | None = None) -> Model:
    """The integral of (weight * (s - u))**2 over interval = (lo, hi)."""
    model = Model()
    pointers = model._curve(u, "u"), None if weight is None else model._curve(weight, "weight")
    return model._create("rw_knots_create_approximation", *pointers, *_interval(interval))


def equation_model(
    f: Curve, interval: ArrayLike, boundary: Any = (0, 0), a: Curve = 1.0, r: Curve = 0.0
) -> Model:
    """-(a u')' + r u = f. Each of the two ends of boundary is a value, a Neumann or a Robin."""
    model = Model()
    model._create("rw_knots_create_equation", model._curve(f, "f"), *_interval(interval))
    for setter, name, curve in ("diffusion", "a", a), ("reaction", "r", r):
        is_function = callable(curve) or is_compiled(curve)
        given = (0.0, model._curve(curve, name)) if is_function else (_number(curve, name), None)
        call(f"rw_knots_set_{setter}", model.handle, *given)
    if not hasattr(boundary, "__len__") or len(boundary) != 2:
        raise ValueError("boundary must be (left, right), each a value, a Neumann or a Robin")
    for side, end in enumerate(boundary):
        if not isinstance(end, Robin):
            end = Robin(0, 1, end.slope) if isinstance(end, Neumann) else Robin(1, 0, end)
        terms = [_number(term, "a boundary condition") for term in end]
        call("rw_knots_set_end", model.handle, side, *terms)
    return model


class SplineSolver(Solver):
    """A Solver whose x is the interior knots, and whose callback receives a Spline.

    Give either knots, the number of interior knots, or tolerance, a relative error. pins are knots
    that must stay; x0 are knots to start from. Other keywords are those of Solver.
    """

    def __init__(
        self,
        model: Model,
        knots: int | None = None,
        *,
        tolerance: float | None = None,
        pins: ArrayLike = (),
        x0: ArrayLike | None = None,
        callback: Callable[[Spline], object] | None = None,
        **keywords: Any,
    ) -> None:
        pins = as_vector(pins, "pins")
        call("rw_knots_set_pins", model.handle, pins.size, pins)
        if knots is None and tolerance is not None:
            tolerance = _number(tolerance, "tolerance")
            address = create("rw_knots_create_adaptive_problem", model.handle, tolerance)
        elif knots is None or tolerance is not None:
            raise ValueError("give either knots, a count, or tolerance, a relative error")
        elif isinstance(knots, numbers.Integral):
            address = create("rw_knots_create_problem", model.handle, knots)
        else:
            raise TypeError(f"knots must be an integer, not {knots!r:.60}; pins fixes their places")
        problem = Problem(address, 0, knots or 1, keep=[model], guard=model.guard)
        this = weakref.proxy(self)
        observe = (lambda _: callback(this.spline())) if callable(callback) else callback
        super().__init__(problem, x0, callback=observe, **keywords)
        start_at, start_evenly = self._c_start, function("rw_knots_start")
        self._c_start = lambda handle, n, x: (
            start_evenly(handle) if x is None else start_at(handle, n, x)
        )

    def spline(self) -> Spline:
        """The present spline. Raises if the start failed, as it does for a function that is NaN."""
        result = self.result()
        try:
            count = self.get("knots") + 2
        except ValueError:
            raise ValueError(result.message) from None
        knots, values, weights = np.empty(count), np.empty(count), np.empty(count)
        call("rw_knots_get_spline", self.handle, count, knots, values, weights)
        error = ctypes.c_double()
        call("rw_solver_get_real", self.handle, "error_estimate", ctypes.byref(error))
        return Spline(
            knots, values, weights[:-1], error.value, result.status, result.message, result
        )


def _solved(model: Model, knots: int | None, keywords: dict[str, Any]) -> Spline:
    solver = SplineSolver(model, knots, **keywords)
    solver.solve()
    return solver.spline()


def fit(
    x: ArrayLike,
    y: ArrayLike,
    knots: int | None = None,
    weights: ArrayLike | None = None,
    **keywords: Any,
) -> Spline:
    """The least-squares spline through data. See data_model and SplineSolver."""
    return _solved(data_model(x, y, weights), knots, keywords)


def approximate(
    u: Curve,
    interval: ArrayLike,
    knots: int | None = None,
    weight: Curve | None = None,
    **keywords: Any,
) -> Spline:
    """The spline closest to u, a function of an array. See function_model and SplineSolver."""
    return _solved(function_model(u, interval, weight), knots, keywords)


def solve(
    f: Curve,
    interval: ArrayLike,
    boundary: Any = (0, 0),
    a: Curve = 1.0,
    r: Curve = 0.0,
    knots: int | None = None,
    **keywords: Any,
) -> Spline:
    """The spline that best solves -(a u')' + r u = f. See equation_model and SplineSolver."""
    return _solved(equation_model(f, interval, boundary, a, r), knots, keywords)

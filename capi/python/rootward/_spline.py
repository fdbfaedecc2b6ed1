"""What a free-knot solve returns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, as_real, as_vector
from ._library import call
from .result import Result, Status


@dataclass(eq=False)
class Spline:
    """A continuous piecewise-linear function. knots includes both ends.

    As a network it is values[0] + sum(relu_weights * maximum(0, x - knots[:-1])).
    error_estimate is relative: in the energy norm for an equation, and in L2 for a fit.
    """

    knots: Array
    values: Array
    relu_weights: Array = field(repr=False)
    error_estimate: float
    status: Status
    message: str
    result: Result = field(repr=False)

    @property
    def success(self) -> bool:
        return self.status is Status.OK

    @property
    def iterations(self) -> int:
        return self.result.iterations

    @property
    def slopes(self) -> Array:
        """One for each element."""
        return np.diff(self.values) / np.diff(self.knots)

    def __call__(self, x: ArrayLike) -> Any:
        """The values at x, in its shape. Past the ends the spline goes straight on."""
        points = np.array(as_real(x, "x"), order="C")
        knots = as_vector(self.knots, "knots")
        values = as_vector(self.values, "values", knots.size)
        call("rw_knots_evaluate", knots.size, knots, values, points.size, points, points)
        return points[()]

    def plot(self, axes: Any = None, **style: Any) -> Any:
        """Draws the spline with its knots marked, and returns the matplotlib axes."""
        if axes is None:
            from matplotlib import pyplot

            axes = pyplot.subplots()[1]
        label = f"{self.knots.size - 2} knots, error {self.error_estimate:.3g}"
        marker = "o" if self.knots.size <= 200 else None
        defaults = {"marker": marker, "markersize": 4, "label": label}
        axes.plot(self.knots, self.values, **{**defaults, **style})
        axes.set_xlabel("x")
        axes.legend()
        return axes

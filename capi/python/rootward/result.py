"""What a solve returns."""

import enum
from dataclasses import dataclass, field
from typing import Any

from . import _signatures
from ._arrays import Array

__all__ = ["Result", "Status"]


class Status(enum.IntEnum):
    """How a solve ended. Errors are exceptions, so no status is negative."""

    OK = _signatures.ROOTWARD_OK
    CONTINUE = _signatures.ROOTWARD_CONTINUE
    NO_ROOT_FOUND = _signatures.ROOTWARD_NO_ROOT_FOUND
    STALLED = _signatures.ROOTWARD_STALLED
    LIMIT_REACHED = _signatures.ROOTWARD_LIMIT_REACHED
    STOPPED = _signatures.ROOTWARD_STOPPED
    EVALUATION_FAILED = _signatures.ROOTWARD_EVALUATION_FAILED


@dataclass(eq=False)
class Result:
    """A solver's state at one moment. It owns its arrays. A number that is not known is NaN."""

    x: Array
    status: Status
    message: str
    method: str
    residual: Array | None
    residual_norm: float
    objective: float
    gradient_norm: float
    iterations: int
    residual_evaluations: int
    jacobian_evaluations: int
    factorizations: int
    gradient_evaluations: int = 0
    hessian_evaluations: int = 0
    covariance: Array | None = field(default=None, repr=False)
    standard_errors: Array | None = None
    rank: int | None = None
    history: list[float] | None = field(default=None, repr=False)

    @property
    def success(self) -> bool:
        return self.status is Status.OK

    @property
    def fun(self) -> Array | float:
        """SciPy's name for the residual or, in minimisation, the objective."""
        return self.objective if self.residual is None else self.residual

    @property
    def nit(self) -> int:
        """SciPy's name for iterations."""
        return self.iterations

    @property
    def nfev(self) -> int:
        """SciPy's name for residual_evaluations, which in minimisation counts objectives."""
        return self.residual_evaluations

    @property
    def njev(self) -> int:
        """SciPy's name for jacobian_evaluations or, in minimisation, gradient_evaluations."""
        return self.gradient_evaluations if self.residual is None else self.jacobian_evaluations

    def plot(self, axes: Any = None, **style: Any) -> Any:
        """Draws the convergence of a solve with history=True, and returns the matplotlib axes."""
        if self.history is None:
            raise ValueError("no history was recorded: solve with history=True")
        if axes is None:
            from matplotlib import pyplot

            axes = pyplot.subplots()[1]
        axes.plot(self.history, **{"marker": ".", "label": self.method, **style})
        is_logarithmic = min(self.history, default=0) >= 0 and max(self.history, default=0) > 0
        axes.set_yscale("log" if is_logarithmic else "linear")
        axes.set_xlabel("iteration")
        axes.set_ylabel("objective" if self.residual is None else "residual norm")
        axes.locator_params(axis="x", integer=True)
        return axes

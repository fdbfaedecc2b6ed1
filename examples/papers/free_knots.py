"""The examples of Herrera, Cai, Doktorova and Falgout, "Convergence Analysis for 1D Neural Network
Method": even knots, their damped block Newton method, and rootward's default.

Usage: python free_knots.py [folder for the pictures]
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import rootward as rw

Function = Callable[[Any], Any]
RUNS: dict[str, dict[str, Any]] = {
    "Even knots": {"max_iterations": 0},
    "Block Newton, 100 steps": {"method": "block-newton", "max_iterations": 100},
    "Default method": {},
}
WIDTH = 0.01  # Of the layers.


def bump(x: Any) -> Any:
    return x * (np.exp(-100 * (x - 1 / 3) ** 2) - np.exp(-400 / 9))


def bump_load(x: Any) -> Any:
    t = x - 1 / 3
    return np.exp(-100 * t * t) * (400 * t + 200 * x - 40000 * x * t * t)


def layers(x: Any) -> Any:
    return np.tanh((x * x - 0.25) / WIDTH) - np.tanh(0.75 / WIDTH)


def layers_load(x: Any) -> Any:
    front = np.tanh((x * x - 0.25) / WIDTH)
    return layers(x) - (1 - front**2) * (2 * WIDTH - 8 * x * x * front)


def compare(path: Path, title: str, u: Function, solve: Function, in_slope: bool) -> list[float]:
    """Draws the three splines, and returns their relative errors: in the slope, or in L2."""
    figure = Figure(figsize=(11, 3.4), layout="constrained")
    figure.suptitle(title)
    print(title)
    errors = []
    for axes, (name, options) in zip(figure.subplots(1, 3, sharey=True), RUNS.items(), strict=True):
        spline = solve(**options)
        x = np.union1d(np.linspace(spline.knots[0], spline.knots[-1], 200_001), spline.knots)
        roots = np.sqrt(np.diff(x))
        slope_error = np.linalg.norm(np.diff(spline(x) - u(x)) / roots)
        slope_error /= np.linalg.norm(np.diff(u(x)) / roots)
        errors.append(float(slope_error) if in_slope else spline.error_estimate)
        axes.plot(x[::50], u(x[::50]), color="0.75", linewidth=3, label="exact")
        spline.plot(axes, label="spline", linewidth=1, markersize=3)
        axes.set_title(f"{name}: error {errors[-1]:.4g}", fontsize=10)
        print(f"  {name:<24} {errors[-1]:.5g}")
    figure.savefig(path, dpi=80)
    return errors


def main(folder: Path) -> dict[str, list[float]]:
    examples = {
        "bump": (
            "-u'' = f with 20 elements, relative H1 seminorm (the slides: 0.250 and 0.102)",
            bump,
            partial(rw.knots.solve, bump_load, (0, 1), knots=19),
            True,
        ),
        "square_root": (
            "The square root with 12 elements, relative L2 norm",
            np.sqrt,
            partial(rw.knots.approximate, np.sqrt, (0, 1), knots=11),
            False,
        ),
        "layers": (
            "-0.0001 u'' + u = f with 32 elements, relative H1 seminorm",
            layers,
            partial(rw.knots.solve, layers_load, (-1, 1), a=WIDTH**2, r=1, knots=31),
            True,
        ),
    }
    return {
        name: compare(folder / f"free_knots_{name}.png", *example)
        for name, example in examples.items()
    }


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "."))

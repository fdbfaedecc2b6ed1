"""The multilevel regularisation of Calandra, Gratton, Riccietti and Vasseur, "High-order multilevel
optimization strategies and their application to the training of artificial neural networks",
on -Laplace u + exp(u) = g over the unit square.

Usage: python multilevel.py [folder for the picture]
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sparse
from matplotlib.figure import Figure
from numpy.typing import NDArray

import rootward as rw

Array = NDArray[np.float64]


class Energy:
    """u'Ku/2 + h^2 sum(exp(u) - g u), on side by side inner points."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.area = 1 / (side + 1) ** 2
        line = sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (side, side))
        self.stencil = sparse.kronsum(line, line, "csr")
        x = np.arange(1, side + 1) / (side + 1)
        phase = 2 * np.pi * x * (1 - x)
        wave = np.sin(phase)
        bend = -wave * (2 * np.pi * (1 - 2 * x)) ** 2 - 4 * np.pi * np.cos(phase)
        self.exact = np.outer(wave, wave).ravel()
        self.source = np.exp(self.exact) - (np.outer(bend, wave) + np.outer(wave, bend)).ravel()
        self.tolerance = 1e-8 * self.area * float(np.linalg.norm(self.source))

    def value(self, u: Array) -> Any:
        return u @ (self.stencil @ u) / 2 + self.area * (np.exp(u).sum() - self.source @ u)

    def grad(self, u: Array) -> Any:
        return self.stencil @ u + self.area * (np.exp(u) - self.source)

    def hess(self, u: Array) -> Any:
        return self.stencil + sparse.diags(self.area * np.exp(u))

    def hessp(self, u: Array, v: Array) -> Any:
        return self.stencil @ v + self.area * np.exp(u) * v

    def third(self, u: Array, v: Array) -> Any:
        return self.area * np.exp(u) * v * v

    def derivatives(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("grad", *names)}

    def levels(self, *names: str) -> list[rw.Level]:
        if self.side <= 7:
            return []
        coarse = Energy(self.side // 2)
        prolongation = rw.GridProlongation((self.side,) * 2, (coarse.side,) * 2)
        level = rw.Level(coarse.value, **coarse.derivatives(*names), prolongation=prolongation)
        return [level, *coarse.levels(*names)]

    def start(self, amplitude: float = 1) -> Array:
        return amplitude * np.random.default_rng(0).random(self.side**2)

    def solver(self, method: str, *names: str, amplitude: float = 1, **options: Any) -> rw.Solver:
        if method == "multilevel":
            options["levels"] = self.levels(*names)
        return rw.Solver(
            self.value,
            self.start(amplitude),
            kind="minimize",
            method=method,
            gradient_tolerance=self.tolerance,
            **self.derivatives(*names),
            **options,
        )


def solved(solver: rw.Solver) -> rw.Solver:
    result = solver.solve()
    if not result.success:
        raise RuntimeError(result.message)
    return solver


def compare_factorizations(side: int) -> None:
    """The slides' method as it stands: exact Taylor steps, and coherence to the full order."""
    print(f"n = {side**2}, dense Hessians; one level / several")
    print("order  start in  iterations  fine factorisations  coarse steps accepted")
    for order in (2, 3):
        for amplitude in (1, 6):
            energy = Energy(side)
            shared: dict[str, Any] = {"order": order, "amplitude": amplitude}
            one = solved(energy.solver("arc", "hess", "third", **shared))
            many = solved(
                energy.solver("multilevel", "hess", "third", variant="factorizing", **shared)
            )
            steps, factors = (
                f"{one.get(name)} / {many.get(name)}" for name in ("iterations", "factorizations")
            )
            accepted = many.get("accepted_coarse_steps")
            print(f"{order:5}  {f'[0, {amplitude}]':>8}  {steps:>10}  {factors:>19}  {accepted:21}")


def fine_calls(solver: rw.Solver) -> int:
    names = "objective_evaluations", "gradient_evaluations", "products"
    return sum(int(solver.get(name)) for name in names)


def main(folder: Path, sides: tuple[int, ...] = (15, 31, 63, 127, 255)) -> dict[str, list[int]]:
    compare_factorizations(min(31, sides[-1]))
    runs: dict[str, tuple[str, dict[str, Any]]] = {
        "One level, order 2": ("arc", {}),
        "Multilevel, order 1": ("multilevel", {"order": 1, "nested_start": 0}),
        "Multilevel, order 2": ("multilevel", {"nested_start": 0}),
        "Multilevel, order 3": ("multilevel", {"order": 3, "nested_start": 0}),
        "Multilevel, default": ("multilevel", {}),
    }
    figure = Figure(figsize=(10, 4), layout="constrained")
    scaling, convergence = figure.subplots(1, 2)
    calls: dict[str, list[int]] = {}
    print("\nMatrix-free; iterations (callbacks on the finest grid)")
    print(f"{'n':20}" + "".join(f"{side**2:>12}" for side in sides))
    for label, (method, options) in runs.items():
        solvers = [Energy(side).solver(method, "hessp", "third", **options) for side in sides]
        for solver in solvers[:-1]:
            solved(solver)
        last = solvers[-1]
        last.start()
        path = [(fine_calls(last), last.get("gradient_norm"))]
        path += [(fine_calls(last), step.gradient_norm) for step in last]
        calls[label] = [fine_calls(solver) for solver in solvers]
        cells = [f"{solver.get('iterations')} ({fine_calls(solver)})" for solver in solvers]
        print(f"{label:20}" + "".join(f"{cell:>12}" for cell in cells))
        scaling.loglog([side**2 for side in sides], calls[label], "o-", label=label)
        convergence.loglog(*zip(*path, strict=True), ".-")
    scaling.set(xlabel="Unknowns", ylabel="Callbacks on the finest grid", title="Cost of a solve")
    scaling.legend()
    convergence.set(
        xlabel="Callbacks on the finest grid",
        ylabel="Norm of the gradient",
        title=f"Convergence with {sides[-1] ** 2:,} unknowns",
    )
    figure.savefig(folder / "multilevel.png", dpi=90)
    return calls


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "."))

"""The tables of Riccietti, "High-order multilevel optimization strategies and their application to
the training of artificial neural networks": LM and multilevel LM on five equations, and rootward's
default beside them. With --subnetwork: which ingredients get a sub-network's steps accepted.

Usage: python network_pdes.py [--runs 10] [--subnetwork] [folder for the picture]
"""

import argparse
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

import rootward as rw


class Case(NamedTuple):
    """One row of the slides' tables, with the figures that they report."""

    name: str
    dimension: int
    frequency: int
    neurons: int
    rmse: float
    reported: str

    def exact(self, z: Any) -> Any:
        angle = self.frequency * z.sum(axis=1)
        return np.cos(angle) + (np.sin(angle) if self.name == "Helmholtz" else 0)

    def equation(self, z: Any, u: Any, du: Any, d2u: Any) -> Any:
        source = u if self.name == "Helmholtz" else self.dimension * self.exact(z)
        return np.einsum("tii->t", d2u) + self.frequency**2 * source

    def __str__(self) -> str:
        return f"{self.dimension}D {self.name}, nu = {self.frequency}"


class Run(NamedTuple):
    iterations: float
    rmse: float
    product_flops: float
    total_flops: float
    coarse_steps: float
    accepted: float
    seconds: float


CASES = [
    Case("Poisson", 1, 20, 512, 1e-4, "869 / 507, 1e-4, 1.1-2.6-4.3"),
    Case("Poisson", 1, 25, 1024, 1e-3, "1439 / 1325, 1e-3, 1.2-1.7-2.8"),
    Case("Poisson", 2, 5, 1024, 1e-3, "633 / 643, 1e-3, 1.1-1.5-2.1"),
    Case("Poisson", 2, 6, 2048, 1e-3, "1213 / 1016, 1e-3, 1.2-1.9-2.4"),
    Case("Helmholtz", 1, 5, 1024, 1e-3, "1159 / 1250, 1e-3, 1.2-1.9-3.1"),
]
SUBNETWORK = {"coarse_model": "subnetwork"}
AS_ON_SLIDES = SUBNETWORK | {
    "interpolation": "direct",
    "state_restriction": "transpose",
    "residual_correction": 0,
    "shared_damping": 1,
}
METHODS: dict[str, dict[str, Any]] = {
    "LM": {"coarse_model": "none"},
    "MLM, slides' sub-network": AS_ON_SLIDES,
    "MLM, repaired sub-network": SUBNETWORK,
    "MLM, Galerkin": {},
}
OWN_DAMPING = AS_ON_SLIDES | {"shared_damping": 0}
INGREDIENTS: dict[str, dict[str, Any]] = {
    "LM": METHODS["LM"],
    "As on the slides": AS_ON_SLIDES,
    "Own damping": OWN_DAMPING,
    "Own damping, P scaled": OWN_DAMPING | {"interpolation": "scaled"},
    "Own damping, state averaged": OWN_DAMPING | {"state_restriction": "average"},
    "Own damping, state injected": OWN_DAMPING | {"state_restriction": "injection"},
    "Own damping, state injected, P scaled": SUBNETWORK
    | {"residual_correction": 0, "interpolation": "scaled"},
    "Own damping, state and step injected": SUBNETWORK | {"residual_correction": 0},
    "Own damping, state and step injected, residual shifted": SUBNETWORK,
}


def error(case: Case, u: Any) -> float:
    """The root-mean-square error at random points."""
    z = np.random.default_rng(0).random((200, case.dimension))
    return float(np.sqrt(np.mean((u(z) - case.exact(z)) ** 2)))


def slides_grid(case: Case) -> rw.pde.Points:
    """Steps of 1 / (3 nu). In 1D the ends carry the equation too."""
    axis = np.linspace(0, 1, 3 * case.frequency + 1)
    z = np.stack(np.meshgrid(*[axis] * case.dimension), axis=-1).reshape(-1, case.dimension)
    on_edge = ((z == 0) | (z == 1)).any(axis=1)
    between = np.random.default_rng(1).random((8, case.dimension))
    return rw.pde.Points(z if case.dimension == 1 else z[~on_edge], z[on_edge], validation=between)


def train(case: Case, seed: int, options: dict[str, Any], curve: list[Any] | None = None) -> Run:
    """From standard normal weights, until the RMSE of the slides is reached."""
    grid = slides_grid(case)
    solver = rw.pde.PdeSolver(
        case.equation,
        grid,
        case.exact,
        method="multilevel",
        neurons=case.neurons,
        activation="bipolar_sigmoid",
        boundary_weight=np.sqrt(0.1 * len(grid.boundary)),
        validation_tolerance=1e-300,
        **options,
    )
    x0 = np.random.default_rng(seed).standard_normal(solver.problem.n)
    seconds = -time.process_time()
    solver.start(x0)
    while True:
        statuses = [solver.step(), solver.step()]
        seconds += time.process_time()
        rmse = error(case, solver.solution())
        if curve is not None:
            curve.append((solver.get("product_flops"), rmse))
        if rmse <= case.rmse or statuses[-1] is not rw.Status.CONTINUE:
            break
        seconds -= time.process_time()
    names = "product_flops", "total_flops", "coarse_steps", "accepted_coarse_steps"
    return Run._make([solver.get("iterations"), rmse, *map(solver.get, names), seconds])


def compare(case: Case, methods: dict[str, Any], runs: int, axes: Any = None) -> dict[str, Run]:
    """Prints a row for each method, and returns the figures of its runs, as arrays."""
    results = {}
    for name, options in methods.items():
        curve: list[Any] = []
        trained = [train(case, seed, options, None if seed else curve) for seed in range(runs)]
        results[name] = run = Run(*np.array(trained).T)
        plain = results["LM"]
        saving = plain.product_flops / run.product_flops
        print(
            f"| {case} | {name} | {np.mean(run.iterations):.0f} | {np.max(run.rmse):.1e} "
            f"| {np.min(saving):.1f}-{np.mean(saving):.1f}-{np.max(saving):.1f} "
            f"| {np.sum(run.accepted):.0f} of {np.sum(run.coarse_steps):.0f} "
            f"| {np.sum(plain.total_flops) / np.sum(run.total_flops):.2f} "
            f"| {np.sum(plain.seconds) / np.sum(run.seconds):.2f} |",
            flush=True,
        )
        if axes is not None:
            axes.loglog(*np.array(curve).T, label=name, linewidth=1.2)
    return results


def print_header() -> None:
    print("| Equation | Method | Iterations | Worst RMSE | Saving | Coarse steps accepted ", end="")
    print("| Saving in all flops | in time |\n" + "|---" * 8 + "|")


def main(folder: Path, cases: list[Case], runs: int) -> list[dict[str, Run]]:
    figure = Figure(figsize=(3 * len(cases), 3.6), layout="constrained")
    print_header()
    results = []
    for case, axes in zip(cases, figure.subplots(1, len(cases), squeeze=False)[0], strict=True):
        results.append(compare(case, METHODS, runs, axes))
        u = rw.pde.solve(case.equation, [(0, 1)] * case.dimension, case.exact)
        print(f"| {case} | Default | {u.result.iterations} | {error(case, u):.1e} | | | | |")
        print(f"| {case} | Slides: LM / MLM iterations, RMSE, saving | {case.reported} | | | | | |")
        axes.axhline(case.rmse, color="grey", linestyle=":", label="The slides' RMSE")
        axes.set_title(f"{case}\ndefault method: RMSE {error(case, u):.0e}", fontsize=10)
        axes.set_xlabel("matrix-vector flops")
    figure.axes[0].set_ylabel("RMSE")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    figure.savefig(folder / "network_pdes.png", dpi=80)
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path())
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--subnetwork", action="store_true")
    arguments = parser.parse_args()
    if arguments.subnetwork:
        print_header()
        for each in (CASES[0], CASES[-1]):
            compare(each, INGREDIENTS, arguments.runs)
    else:
        main(arguments.folder, CASES, arguments.runs)

"""The linear solver of Bianchini, Fanelli, Gori and Protasi, "Non-suspiciousness: a generalisation
of convexity in the frame of foundations of numerical analysis and learning": its error falls along
a straight line, in a number of steps that is known beforehand and does not depend on n.

Usage: python terminal_attractor.py [folder for the picture]
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import rootward as rw

CONDITION = 2
TOLERANCE = 1e-2
PLAN = {"schedule": "constant", "condition_number": CONDITION, "objective_tolerance": TOLERANCE}


def make_system(n: int) -> rw.LinearSystem:
    """Singular values spread evenly from 1 to CONDITION, and |b| = 1."""
    rng = np.random.default_rng(n)
    u, v = (np.linalg.qr(rng.normal(size=(n, n)))[0] for _ in range(2))
    b = rng.normal(size=n)
    return rw.LinearSystem(u * np.linspace(1, CONDITION, n) @ v.T, b / np.linalg.norm(b))


def make_solver(system: rw.LinearSystem, **options: Any) -> rw.Solver:
    solver = rw.Solver(
        system, np.zeros(system.n), method="terminal-attractor", history=True, **options
    )
    solver.start()
    return solver


def main(folder: Path, orders: tuple[int, ...] = (10, 100, 1000)) -> list[int]:
    """Returns the steps that the constant schedule took at each order."""
    figure = Figure(figsize=(10, 4), layout="constrained")
    line, digits = figure.subplots(1, 2)
    steps = []
    for index, n in enumerate(orders):
        system = make_system(n)
        solver = make_solver(system, **PLAN)
        planned = solver.get("guaranteed_steps")
        result = solver.solve()
        steps.append(result.iterations)
        print(f"n = {n}: {planned} steps planned, {result.iterations} taken")
        errors = np.square(result.history) / 2
        line.plot(errors, linewidth=7 - 2.7 * index, label=f"n = {n}: {result.iterations} steps")
    line.axvline(planned, color="black", linestyle=":", label=f"k* = {planned}")
    line.set(title=f"Constant schedule, condition {CONDITION}", xlabel="step", ylabel="E")

    schedules: dict[str, dict[str, Any]] = {
        "constant": PLAN,
        "power 1/2": {"schedule": "power"},
        "Polyak": {},
    }
    for label, options in schedules.items():
        history = make_solver(system, **options).solve().history
        digits.loglog(np.arange(1, len(history) + 1), history, label=label)
    digits.set(title=f"Schedules, n = {n}", xlabel="step + 1", ylabel="|A x - b| / |b|")
    line.legend()
    digits.legend()
    figure.savefig(folder / "terminal_attractor.png", dpi=90)
    return steps


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "."))

"""The five figures of Vater and Borzi, "Convergence of a quasi-Newton method for solving systems of
nonlinear underdetermined equations", by their methods and, where it fits, by rootward's default.

Usage: python quasi_newton.py [folder for the pictures]

Each function draws one figure and returns its numbers. The seeds of figures 4 and 5 are ones on
which the paper's method behaves as it reports; docs/papers.md says how often that is.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import rootward as rw

BROYDEN = {"method": "broyden", "step_size": 1.0}
NEWTON = {"method": "newton", "step_size": 1.0}
COLOURS = {"Broyden": "C0", "Newton": "C1", "Gradient": "C2", "Default": "C3"}
Numbers = dict[Any, Any]


def two_spheres(c: float) -> rw.QuadraticSystem:
    """The paper's problem (9)."""
    return rw.QuadraticSystem([2 * np.eye(3)] * 2, [[0, -2, 0], [-2, 0, 0]], [c, 0])


def quadratic(figure: Figure) -> Numbers:
    """Figure 1: steps to |F| <= 1e-10, or None."""
    numbers: Numbers = {}
    for c, axes in zip((1, 0.5, 0.1), figure.subplots(1, 3, sharey=True), strict=True):
        for name, method in ("Broyden", BROYDEN), ("Newton", NEWTON):
            result = two_spheres(c).solve(
                **method, residual_tolerance=1e-10, max_iterations=20, history=True
            )
            result.plot(axes, label=name, color=COLOURS[name])
            numbers[c, name] = result.iterations if result.success else None
        axes.set(title=f"|c| = {c}", ylim=(1e-17, 1e3))
        axes.label_outer()
        axes.legend()
    return numbers


def eigenvalues(figure: Figure, starts: int = 101) -> Numbers:
    """Figure 2: which eigenvalues a sweep of first guesses finds, and how its runs end."""
    poisson = 2 * np.eye(10) - np.eye(10, k=1) - np.eye(10, k=-1)
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(10, 10)))[0]
    cases = {
        "Poisson": (poisson, np.full(10, 10**-0.5), 4),
        "Random": (rotation * np.arange(1, 11) @ rotation.T, np.ones(10), 11),
    }
    runs = {
        "Newton": (None, NEWTON),
        "Broyden": (None, BROYDEN),
        "Broyden, extra row": ("extra_row", BROYDEN),
        "Broyden, rescaled": ("each_step", BROYDEN),
    }
    numbers: Numbers = {}
    for (case, (matrix, vector, top)), row in zip(
        cases.items(), figure.subplots(2, 4), strict=True
    ):
        exact = np.linalg.eigvalsh(matrix)
        for (name, (normalization, method)), axes in zip(runs.items(), row, strict=True):
            problem = rw.Eigenproblem(matrix, normalization)
            found, endings = set(), Counter[str]()
            for guess in np.linspace(0, top, starts):
                result = problem.solve(
                    guess, vector, **method, residual_tolerance=1e-12, max_iterations=200
                )
                if result.success:
                    found.add(1 + int(np.argmin(abs(exact - result.x[0]))))
                    endings["eigenpair"] += 1
                    axes.plot(guess, result.x[0], ".", color="C0")
                elif result.residual_norm <= 1e-12:
                    endings["u = 0"] += 1
                    axes.plot(guess, result.x[0], "x", color="C3", markersize=4)
                else:
                    endings["unconverged"] += 1
            axes.hlines(exact, 0, top, color="0.85", zorder=0)
            axes.set(title=f"{case}: {name}", ylim=(-0.1 * top, 1.1 * top))
            numbers[case, name] = sorted(found), dict(endings)
    figure.supxlabel("first guess of the eigenvalue (red: the run ends at u = 0)")
    figure.supylabel("final value")
    return numbers


def random_data(samples: int, inputs: int, seed: int) -> tuple[Any, Any]:
    """Inputs on the unit sphere, and standard normal targets."""
    random = np.random.default_rng(seed)
    points = random.normal(size=(samples, inputs))
    return points / np.linalg.norm(points, axis=1, keepdims=True), random.normal(size=samples)


def fit_shallow(inputs: int, width: int, seed: int, **keywords: Any) -> rw.Result:
    X, y = random_data(100, inputs, seed)
    network = rw.Network.shallow(X, y, width, seed=seed)
    return network.fit(X, y, goal="interpolate", standardize=False, **keywords)


def phase_transition(
    figure: Figure, sizes: tuple[int, ...] = (6, 10, 16, 20, 30, 40, 50, 70, 100), runs: int = 10
) -> Numbers:
    """Figure 3: runs that reach |F| <= 1e-6 in 30 steps. Rows are inputs, and columns widths."""
    numbers: Numbers = {}
    methods = {"Broyden": BROYDEN, "Newton": NEWTON, "Default": {}}
    for (name, method), axes in zip(methods.items(), figure.subplots(1, 3), strict=True):
        limits = {"residual_tolerance": 1e-6, "max_iterations": 30 if method else None}
        numbers[name] = counts = np.zeros((len(sizes), len(sizes)), int)
        for row, column, seed in np.ndindex(*counts.shape, runs):
            counts[row, column] += fit_shallow(
                sizes[row], sizes[column], seed, **method, **limits
            ).success
        image = axes.imshow(counts, origin="lower", cmap="coolwarm", vmin=0, vmax=runs)
        axes.set_xticks(range(len(sizes)), sizes)
        axes.set_yticks(range(len(sizes)), sizes)
        axes.set(title=name + (", 30 steps" if method else ""), xlabel="width", ylabel="inputs")
    figure.colorbar(image, label=f"successes of {runs}")
    return numbers


def trace(network: rw.Network, X: Any, y: Any, measure: Any, **keywords: Any) -> Any:
    """Fits from where the network stands, and returns measure(state) for each iterate."""
    problem = network.problem(X, y, standardize=keywords.pop("standardize", False))
    solver = rw.Solver(problem, problem.x0, **keywords)
    solver.start()
    states = [measure(problem, solver.result())]
    for state in solver:
        if state.iterations >= len(states):
            states.append(measure(problem, state))
    return np.array(states)


def shallow_race(figure: Figure, seed: int = 7) -> Numbers:
    """Figure 4: steps, final |F| and milliseconds, at 50 inputs and 50 units."""
    X, y = random_data(100, 50, seed)
    network = rw.Network.shallow(X, y, 50, seed=seed)
    gradient = {"method": "gradient", "step_size": 0.15}
    methods = {"Gradient": gradient, "Broyden": BROYDEN, "Newton": NEWTON, "Default": {}}
    by_step, by_time = figure.subplots(1, 2, sharey=True)
    numbers: Numbers = {}

    def measure(_: rw.Problem, state: rw.Result) -> tuple[float, float]:
        return state.residual_norm, 1e3 * time.process_time()

    for name, method in methods.items():
        limits = {"residual_tolerance": 1e-10, "max_iterations": 50}
        runs = [trace(network, X, y, measure, **method, **limits).T for _ in range(3)]
        norms, clock = runs[0][0], np.min([run[1] - run[1, 0] for run in runs], axis=0)
        by_step.semilogy(norms, ".-", label=name, color=COLOURS[name])
        by_time.semilogy(clock, norms, ".-", color=COLOURS[name])
        numbers[name] = len(norms) - 1, float(norms[-1]), round(float(clock[-1]), 2)
    by_step.set(xlabel="iteration", ylabel="residual norm")
    by_time.set(xlabel="CPU time, ms")
    by_step.legend()
    return numbers


def split_iris(seed: int) -> tuple[Any, Any, Any, Any]:
    """120 flowers to train on, then 10 of each species to test on."""
    table = np.loadtxt(Path(__file__).with_name("iris.csv"), delimiter=",")
    random = np.random.default_rng(seed)
    held = np.concatenate([50 * kind + random.permutation(50)[:10] for kind in range(3)])
    train, test = np.delete(table, held, axis=0), table[held]
    return train[:, :4], train[:, 4], test[:, :4], test[:, 4]


def species(outputs: Any) -> Any:
    return np.clip(np.rint(outputs), 0, 2)


def iris(figure: Figure, seed: int = 8) -> Numbers:
    """Figure 5: final |F|, and the accuracy on the training and the test flowers."""
    X, y, X_test, y_test = split_iris(seed)
    warm, cold, network = (
        rw.Network([4, 30, 30, 30, 30, 1], bias="hidden", seed=seed) for _ in range(3)
    )
    warm.fit(X, y, method="newton", step_size=10**-1.5, rcond=1e-5, max_iterations=200)
    # The paper computes in single precision, where a pseudo-inverse is cut off at n epsilon.
    cut = warm.parameters.size * float(np.finfo(np.float32).eps)
    steps = {"max_iterations": 100}
    runs = {
        "Gradient": (warm, {"method": "gradient", "step_size": 1e-6, **steps}),
        "Broyden": (warm, {"method": "broyden", "step_size": 0.1, "rcond": cut, **steps}),
        "Newton": (warm, {"method": "newton", "step_size": 0.1, "rcond": 1e-6, **steps}),
        "Default": (cold, {"residual_tolerance": 1e-8, "standardize": True}),
    }
    top, bottom = figure.subfigures(2, 1, height_ratios=(3, 2))
    objective, accuracy = top.subplots(1, 2)
    numbers: Numbers = {}

    def measure(problem: rw.NetworkProblem, state: rw.Result) -> tuple[float, float, float]:
        network.adopt(problem, state.x)
        train, test = (
            np.mean(species(network.predict(a)) == b) for a, b in [(X, y), (X_test, y_test)]
        )
        return state.residual_norm, train, test

    for (name, (start, method)), axes in zip(runs.items(), bottom.subplots(1, 4), strict=True):
        states = trace(start, X, y, measure, **method)
        label = name if start is warm else "Default, with no warm-up"
        objective.semilogy(states[:, 0] ** 2 / 2, label=label, color=COLOURS[name])
        accuracy.plot(states[:, 1], color=COLOURS[name])
        accuracy.plot(states[:, 2], "--", color=COLOURS[name])
        confusion = np.histogram2d(y_test, species(network.predict(X_test)), [range(4)] * 2)[0]
        axes.imshow(confusion, cmap="Blues", vmin=0, vmax=20)
        for (true, predicted), count in np.ndenumerate(confusion):
            axes.text(predicted, true, int(count), ha="center", va="center")
        axes.set(title=name, xlabel="predicted", ylabel="true", xticks=range(3), yticks=range(3))
        numbers[name] = tuple(float(f"{value:.3g}") for value in states[-1])
    objective.set(xlabel="iteration", ylabel="$|F|^2 / 2$")
    accuracy.set(xlabel="iteration", ylabel="accuracy (dashed: test)", ylim=(0.6, 1.02))
    objective.legend()
    return numbers


def main(folder: Path) -> None:
    drawings = [
        (quadratic, 3),
        (eigenvalues, 5.5),
        (phase_transition, 3.4),
        (shallow_race, 3.6),
        (iris, 6),
    ]
    for index, (draw, height) in enumerate(drawings, 1):
        figure = Figure(figsize=(11, height), layout="constrained")
        print(draw.__doc__)
        for key, value in draw(figure).items():
            print(f"  {key}:", value, sep="\n" if isinstance(value, np.ndarray) else " ")
        figure.savefig(folder / f"quasi_newton_{index}.png", dpi=80)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "."))

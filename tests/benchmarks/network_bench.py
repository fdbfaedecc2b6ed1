"""Times the training of a wide network beside the paper's method, SciPy and scikit-learn.

Usage: python network_bench.py [--samples 1000] [--inputs 100] [--width 200] [--seconds 60]

Prints Markdown tables. Each contestant runs in its own process, on one thread; the time is CPU time
to the first evaluation within the tolerance, and the memory is that process's whole peak.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import time
import warnings
from pathlib import Path

import numpy as np

import rootward as rw

PAPER = {"method": "broyden", "step_size": 1, "max_iterations": 100}


class Finished(Exception):
    pass


class Judge:
    """Ends a peer's run at its first residual within the tolerance, or when its time is up."""

    def __init__(self, tolerance, seconds):
        self.tolerance, self.best = tolerance, np.inf
        self.deadline = time.process_time() + seconds

    def __call__(self, residual):
        self.best = min(self.best, np.linalg.norm(residual))
        if self.best <= self.tolerance or time.process_time() > self.deadline:
            raise Finished
        return residual


class Shallow:
    """The paper's model in NumPy, from the same start as rootward's."""

    def __init__(self, X, y, width, seed):
        self.X, self.y = X, y
        self.x0, self.v = np.split(rw.Network.shallow(X, y, width, seed=seed).parameters, [-width])

    def sums(self, x):
        return self.X @ x.reshape(self.v.size, -1).T

    def residual(self, x):
        return np.logaddexp(0, self.sums(x)) @ self.v - self.y

    def jacobian(self, x):
        slopes = self.v / (1 + np.exp(-self.sums(x)))
        return (slopes[:, :, None] * self.X[:, None, :]).reshape(len(self.X), -1)


def ours(make, **keywords):
    def prepare(X, y, width, seed):
        def run(judge):
            network = make(X, y, width, seed=seed)
            network.fit(X, y, residual_tolerance=judge.tolerance, **keywords)
            judge(network.predict(X) - y)

        return run

    return prepare


def paper(X, y, width, seed):
    """Equation (14) with an explicit pseudo-inverse, updated in place."""
    from scipy.linalg.blas import dger

    model = Shallow(X, y, width, seed)

    def run(judge):
        x, f = model.x0, model.residual(model.x0)
        inverse = np.asfortranarray(np.linalg.pinv(model.jacobian(x)))
        for _ in range(100):
            step = -(inverse @ f)
            x, last = x + step, f
            f = judge(model.residual(x))
            image = inverse @ (f - last)
            dger(1 / (step @ image), step - image, step @ inverse, a=inverse, overwrite_a=True)

    return run


def scipy_dense(method, solver):
    def prepare(X, y, width, seed):
        from scipy.optimize import least_squares

        model = Shallow(X, y, width, seed)
        settings = dict.fromkeys(["ftol", "xtol", "gtol"], 1e-15)
        settings |= {"method": method, "tr_solver": solver, "jac": model.jacobian}
        return lambda judge: least_squares(lambda x: judge(model.residual(x)), model.x0, **settings)

    return prepare


def scikit(solver, **settings):
    def prepare(X, y, width, seed):
        import scipy.optimize
        from sklearn.neural_network import MLPRegressor

        # L-BFGS would stop near |F| = 5e-3, by a test that MLPRegressor has no setting for.
        minimize = scipy.optimize.minimize
        scipy.optimize.minimize = lambda *arguments, options, **keywords: minimize(
            *arguments, options=options | {"ftol": 0}, **keywords
        )

        # It gets the standardised inputs that rootward makes for itself.
        inputs = (X - X.mean(axis=0)) / X.std(axis=0)

        def run(judge):
            class Judged(MLPRegressor):
                def _backprop(self, *arguments):
                    answer = super()._backprop(*arguments)
                    judge(np.sqrt(2 * len(y) * answer[0]))
                    return answer

            endless = dict.fromkeys(["max_iter", "max_fun", "n_iter_no_change"], 10**8)
            whole = {"batch_size": len(y), "shuffle": False, "alpha": 0, "tol": 0}
            network = Judged(
                hidden_layer_sizes=[width], activation="tanh", solver=solver, random_state=seed
            )
            network.set_params(**endless, **whole, **settings).fit(inputs, y)

        return run

    return prepare


def perceptron(X, _, width, seed):
    return rw.Network([X.shape[1], width, 1], seed=seed)


RACES = {
    "The paper's shallow softplus model, to a residual norm of 1e-10": (
        1e-10,
        {
            "rootward": ours(rw.Network.shallow),
            "rootward, on the unstandardised problem": ours(rw.Network.shallow, standardize=False),
            "rootward, the paper's iteration": ours(rw.Network.shallow, **PAPER),
            "The paper's explicit pseudo-inverse": paper,
            "SciPy trf, LSMR on the dense Jacobian": scipy_dense("trf", "lsmr"),
            "SciPy dogbox, LSMR on the dense Jacobian": scipy_dense("dogbox", "lsmr"),
            "SciPy dogbox, exact": scipy_dense("dogbox", "exact"),
        },
    ),
    "A tanh perceptron with every layer trained, to a residual norm of 1e-6": (
        1e-6,
        {
            "rootward, all layers": ours(perceptron),
            "scikit-learn L-BFGS": scikit("lbfgs"),
            "scikit-learn Adam, full batch, rate 0.001": scikit("adam"),
            "scikit-learn Adam, full batch, rate 0.01": scikit("adam", learning_rate_init=0.01),
        },
    ),
}


def make_data(settings, seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(settings.samples, settings.inputs))
    return X / np.linalg.norm(X, axis=1, keepdims=True), random.normal(size=settings.samples)


def first_converging_seed(settings):
    """The paper's iteration diverges on most data of this size, and could not be timed there."""
    for seed in range(40):
        X, y = make_data(settings, seed)
        network = rw.Network.shallow(X, y, settings.width, seed=seed)
        if network.fit(X, y, residual_tolerance=1e-10, **PAPER).success:
            return seed
    return 0


def measure(settings):
    """The best of up to five runs of one contestant."""
    tolerance, contestants = next(race for race in RACES.values() if settings.only in race[1])
    run = contestants[settings.only](
        *make_data(settings, settings.seed), settings.width, settings.seed
    )
    times = []
    while len(times) < 5 and sum(times) < 2:
        judge, start = Judge(tolerance, settings.seconds), time.process_time()
        with contextlib.suppress(Finished), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            run(judge)
        times.append(time.process_time() - start)
    kilobytes = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    return min(times), judge.best, int(kilobytes) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {
        "samples": 1000,
        "inputs": 100,
        "width": 200,
        "seconds": 60,
    }.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument(
        "--seed", type=int, help="by default, the first that suits the paper's method"
    )
    parser.add_argument("--only", help="run this contestant here, and print its numbers")
    settings = parser.parse_args()
    if settings.only:
        print(json.dumps(measure(settings)))
        return
    seed = first_converging_seed(settings) if settings.seed is None else settings.seed
    print(f"Data from seed {seed}.")
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    for title, (tolerance, contestants) in RACES.items():
        print(f"\n{title}: {settings.samples} samples, {settings.inputs} x {settings.width}\n")
        print("| Method | Seconds | Ratio | Residual norm | Peak MB |\n|---|---|---|---|---|")
        first = None
        for name in contestants:
            command = [sys.executable, __file__, *sys.argv[1:], f"--seed={seed}", "--only", name]
            seconds, best, memory = json.loads(subprocess.check_output(command, env=environment))
            first = first or seconds
            ratio = f"{seconds / first:.1f}" if best <= tolerance else "not reached"
            print(f"| {name} | {seconds:.3f} | {ratio} | {best:.1e} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()

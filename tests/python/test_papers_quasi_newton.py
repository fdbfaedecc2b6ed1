import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.figure import Figure

import rootward as rw

SCRIPT = Path(__file__).parents[2] / "examples/papers/quasi_newton.py"
paper = SimpleNamespace(**runpy.run_path(str(SCRIPT)))


def test_figure_1():
    steps = paper.quadratic(Figure())
    assert [steps[c, "Broyden"] for c in (1, 0.5, 0.1)] == [None, 6, 4]
    assert [steps[c, "Newton"] for c in (1, 0.5, 0.1)] == [None, 5, 3]


def test_figure_2():
    for (matrix, method), (found, endings) in paper.eigenvalues(Figure(), starts=21).items():
        assert ("u = 0" in endings) == (method in ("Newton", "Broyden"))
        assert endings["eigenpair"] >= 10
        assert len(found) >= 5 if matrix == "Random" else {1, 3, 5, 7} <= set(found)


def test_figure_3():
    successes = paper.phase_transition(Figure(), sizes=(20, 100), runs=3)
    assert np.diag(successes["Broyden"]).tolist() == [0, 3]
    assert successes["Newton"].min() == successes["Default"].min() == 3


def test_figure_4():
    runs = paper.shallow_race(Figure())
    assert runs["Newton"][0] <= 5 < runs["Broyden"][0] <= 28
    assert max(runs[name][1] for name in ("Newton", "Broyden", "Default")) <= 1e-10
    assert runs["Gradient"][1] > 1


def test_figure_5():
    # The paper's warm-up is chaotic, and a change of rounding can make it fail.
    for seed in 8, 9, 7:
        runs = paper.iris(Figure(), seed)
        assert runs["Default"][0] <= 1e-8
        if runs["Newton"][0] < runs["Broyden"][0] < runs["Gradient"][0] < 0.2:
            assert all(runs[name][1] == 1 for name in runs)
            return
    pytest.fail("the three methods did not end in the paper's order on any seed")


@pytest.mark.parametrize("seed", range(20))
def test_iris_needs_no_warm_up(seed):
    X, y, X_test, y_test = paper.split_iris(seed)
    network = rw.Network([4, 30, 30, 30, 30, 1], "tanh", seed=seed)
    assert network.fit(X, y).success
    assert np.linalg.norm(network.predict(X) - y) <= 1e-8
    assert np.mean(paper.species(network.predict(X_test)) == y_test) >= 0.8

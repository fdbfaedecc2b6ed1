import copy
import pickle
from itertools import pairwise

import numpy as np
import pytest

import rootward as rw


def surface(samples, noise=0.0, inputs=3, seed=0):
    random = np.random.default_rng(seed)
    X = random.uniform(-1, 1, (samples, inputs))
    return X, np.sin(2 * X[:, 0]) + X[:, 1] * X[:, -1] + noise * random.normal(size=samples)


def by_hand(widths, parameters, X):
    for layer, (inputs, outputs) in enumerate(pairwise(widths)):
        weights, biases, parameters = np.split(
            parameters, [inputs * outputs, (inputs + 1) * outputs]
        )
        X = (np.tanh(X) if layer else X) @ weights.reshape(outputs, inputs).T + biases
    return X


def test_parameters_describe_the_network_in_the_units_of_the_data():
    X, y = surface(20)
    X, Y = 50 * X + 300, np.column_stack([y, 1e3 * y**2 + 7])
    network, other = rw.Network([3, 9, 8, 2]), rw.Network([3, 9, 8, 2], seed=1)
    assert not np.allclose(network.parameters, other.parameters)
    result = network.fit(X, Y)
    assert result.success
    np.testing.assert_array_equal(result.x, network.parameters)
    other.parameters = network.parameters
    copies = other, copy.deepcopy(network), pickle.loads(pickle.dumps(network))
    for found in by_hand([3, 9, 8, 2], result.x, X), *(each.predict(X) for each in copies):
        np.testing.assert_allclose(found, Y, rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("name", ["tanh", "softplus", "logistic", "relu", "sine"])
@pytest.mark.parametrize("leak", [0, 0.1])
def test_every_activation_interpolates(name, leak):
    X, y = surface(40, 0.1)
    network = rw.Network([3, 60, 1], name, leak=leak)
    assert network.fit(X, y).success
    np.testing.assert_allclose(network.predict(X), y, atol=1e-9)


@pytest.mark.parametrize("widths", [[5, 17, 1], [10, 10, 1], [22, 5, 1]])
def test_a_fifth_more_parameters_than_samples_suffice(widths):
    solved = 0
    for seed in range(20):
        random = np.random.default_rng(seed)
        X, y = random.normal(size=(100, widths[0])), random.normal(size=100)
        solved += rw.Network(widths, seed=seed).fit(X, y, residual_tolerance=1e-8).success
    assert solved >= 19


@pytest.mark.parametrize(("width", "decay"), [(30, 0), (30, 1e-2), (3, 0)])
def test_units_and_forms_of_data_do_not_matter(width, decay):
    X, y = surface(40, 0.05)
    X, y = np.round(100 * X), np.round(100 * y)
    points = 100 * surface(10, seed=1)[0]
    scale, shift = np.array([2.0**-30, 1, 2.0**30]), np.array([0, 2.0**20, 0])

    def fitted(X, y):
        network = rw.Network([3, width, 1])
        assert network.fit(X, y, weight_decay=decay).success
        return network

    clean = fitted(X, y).predict(points)
    np.testing.assert_array_equal(fitted(X.tolist(), y.astype(int)).predict(points), clean)
    odd = fitted(np.asfortranarray(X, np.float32), y[:, None]).predict(points)
    np.testing.assert_array_equal(odd, clean[:, None])
    scaled = fitted(X * scale, y * 2.0**40).predict(points * scale)
    np.testing.assert_array_equal(scaled, clean * 2.0**40)
    # An offset changes the rounding, and with it the step at which a regression levels off.
    shifted = fitted(X + shift, y - 1e6).predict(points + shift)
    np.testing.assert_allclose(shifted + 1e6, clean, atol=1e-6 if width > 3 and not decay else 2)


def test_vectors_single_samples_and_constant_columns():
    network = rw.Network([1, 10, 1])
    assert network.fit([0, 1, 2], [1, 0, 4]).success
    np.testing.assert_allclose(network.predict(2), [4])
    assert network.predict([]).shape == (0,)
    network = rw.Network([2, 5, 2])
    assert network.fit([1, 2], [3, 4]).success
    assert network.fit([[0.1, 1], [0.1, 2], [0.1, 3]], [[5, 0], [5, 1], [5, 0]]).success
    np.testing.assert_allclose(network.predict([0.1, 2]), [[5, 1]])


def test_duplicates_work_and_contradictions_are_no_root():
    X, y = surface(30)
    X, y = np.vstack([X, X[:5]]), np.append(y, y[:5])
    assert rw.Network([3, 40, 1]).fit(X, y).success
    y[-1] += 1
    result = rw.Network([3, 40, 1]).fit(X, y)
    assert result.status is rw.Status.NO_ROOT_FOUND
    assert "samples 4 and 34" in result.message
    assert result.residual_norm == pytest.approx(0.5**0.5, rel=1e-3)
    regressed = rw.Network([3, 40, 1]).fit(X, y, goal="regress")
    assert regressed.success
    assert regressed.residual_norm == pytest.approx(0.5**0.5, rel=1e-4)


def test_the_least_contradiction_is_no_success():
    assert not rw.Network([1, 10, 1]).fit([0, 1, 2, 2], [0, 1, 3, 3 + 1e-9]).success


def test_smooth_data_are_interpolated_though_the_jacobian_is_singular():
    x = np.linspace(-1, 1, 60)
    network = rw.Network([1, 30, 1])
    assert network.fit(x, np.sin(3 * x)).success
    assert np.std(network.predict(x) - np.sin(3 * x)) < 3e-8


def test_rough_data_on_a_line_get_sharper_units():
    x, y = np.linspace(0, 1, 40), np.random.default_rng(0).normal(size=40)
    network = rw.Network([1, 60, 1])
    assert network.fit(x, y).success
    np.testing.assert_allclose(network.predict(x), y, atol=1e-7)


def test_huge_weights_do_not_pass_for_a_fit():
    for seed in range(3):
        random = np.random.default_rng(seed)
        X, y = random.normal(size=(100, 2)), random.normal(size=100)
        result = rw.Network([2, 100, 1], "relu", seed=seed).fit(X, y, max_iterations=500)
        assert result.residual_norm < (1e-6 if result.success else np.linalg.norm(y))


def test_bad_data_is_refused_and_loses_nothing():
    X, y = surface(10)
    network = rw.Network([3, 8, 1])
    before = network.parameters
    with pytest.raises(ValueError, match="row 7 of the targets is NaN"):
        network.fit(X, np.where(np.arange(10) == 7, np.nan, y))
    with pytest.raises(ValueError, match=r"expected \(samples, 3\)"):
        network.fit(X.T, y)
    with pytest.raises(ValueError, match="10 samples, but y has 9"):
        network.fit(X, y[1:])
    with pytest.raises(ValueError, match="no weight decay"):
        network.fit(X, y, goal="interpolate", weight_decay=1)
    with pytest.raises(ValueError, match="every layer is frozen"):
        rw.Network([3, 8, 1], frozen=[0, -1]).fit(X, y)
    np.testing.assert_array_equal(network.parameters, before)


@pytest.mark.parametrize(("layer", "part"), [(0, slice(0, 160)), (-1, slice(160, None))])
def test_frozen_layers_stay(layer, part):
    X, y = surface(15)
    network = rw.Network([3, 40, 1], frozen=[layer])
    before = network.parameters
    assert network.fit(X, y).success
    np.testing.assert_array_equal(network.parameters[part], before[part])


@pytest.mark.parametrize("inputs", [5, 80])
@pytest.mark.parametrize("method", ["auto", "lm"])
def test_a_linear_network_is_weighted_ridge_regression(inputs, method):
    X, y = surface(30, 0.1, inputs)
    weights = np.linspace(0, 2, 30)
    result = rw.Network([inputs, 1]).fit(
        X, y, weight_decay=0.3, weights=weights, standardize=False, method=method
    )
    design = weights[:, None] * np.column_stack([X, np.ones(30)])
    exact = np.linalg.solve(design.T @ design + 0.3 * np.eye(inputs + 1), design.T @ (weights * y))
    assert result.success
    np.testing.assert_allclose(result.x, exact, atol=1e-6)


@pytest.mark.parametrize(
    ("widths", "samples", "decay"),
    [([3, 12, 1], 3000, 0), ([3, 12, 1], 500, 1e-3), ([3, 150, 1], 200, 0.03)],
)
def test_regression_finds_the_surface_under_the_noise(widths, samples, decay):
    network = rw.Network(widths)
    result = network.fit(*surface(samples, 0.1), weight_decay=decay)
    X, y = surface(500, seed=1)
    assert result.success
    assert np.std(network.predict(X) - y) < 0.08
    polished = network.fit(
        *surface(samples, 0.1), weight_decay=decay, method="lm", max_iterations=5
    )
    assert polished.objective > (1 - (1e-3 if decay else 1e-2)) * result.objective


def test_weight_decay_needs_no_square_matrix_of_the_parameters():
    X, y = surface(20, inputs=100)
    result = rw.Network([100, 2000, 1]).fit(X, y, weight_decay=1e-2, max_iterations=3, history=True)
    assert result.x.size > 200_000
    assert result.history[-1] < 0.5 * result.history[0]


def test_regression_resists_outliers_and_keeps_bounds():
    X, y = surface(400, 0.01)
    wild = np.where(np.arange(400) % 40 == 0, 20, y)
    network = rw.Network([3, 8, 1])
    assert network.fit(X, wild, loss="cauchy", loss_scale=0.1).success
    assert np.median(abs(network.predict(X) - y)) < 0.03
    bounded = rw.Network([3, 4, 1]).fit(X, y, bounds=(-0.5, 0.5), max_iterations=20)
    assert abs(bounded.x).max() == 0.5


def test_regression_resumes_as_if_unbroken():
    problem = rw.Network([3, 20, 1]).problem(*surface(40, 0.1), weight_decay=0.1)
    whole = rw.Solver(problem, problem.x0).solve()
    solver, budget = rw.Solver(problem, problem.x0), 0
    while solver.status in (None, rw.Status.LIMIT_REACHED):
        solver.set_options(max_evaluations=(budget := budget + 7))
        result = solver.solve()
    assert result.success
    np.testing.assert_array_equal(result.x, whole.x)


def test_a_callback_sees_the_network_as_it_stands():
    X, y = surface(30)
    network, errors = rw.Network([3, 20, 1]), []

    def watch(state):
        errors.append(np.linalg.norm(network.predict(X) - y) - state.residual_norm)
        return state.iterations == 2

    assert network.fit(X, y, callback=watch).status is rw.Status.STOPPED
    np.testing.assert_allclose(errors, [0, 0], atol=1e-12)

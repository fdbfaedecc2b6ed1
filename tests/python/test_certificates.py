import math

import numpy as np
import pytest

import rootward as rw

ROUNDING = 1e-14  # Of a residual whose terms are near 1.


def two_spheres(c):
    return rw.QuadraticSystem([2 * np.eye(3)] * 2, [[0, -2, 0], [-2, 0, 0]], [c, 0])


def on_sphere(random, samples, inputs):
    X = random.normal(size=(samples, inputs))
    return X / np.linalg.norm(X, axis=1, keepdims=True)


def check_promises(problem, x0, step_size):
    """Runs the paper's iteration against its certificate. False if that promises nothing."""
    certificate = rw.certify(problem, x0)
    if step_size == 1 and certificate.broyden_guaranteed:
        radius = certificate.broyden_radius
    elif step_size <= certificate.max_step_size:
        radius = certificate.damped_radius
    else:
        return False
    assert radius <= certificate.root_radius
    last = certificate.residual_norm
    solver = rw.Solver(
        problem, x0, method="broyden", step_size=step_size, residual_tolerance=1e-7 * last
    )
    for state in solver:
        assert np.linalg.norm(state.x - x0) <= radius
        assert state.residual_norm <= certificate.rate(step_size) * last + ROUNDING
        last = state.residual_norm
    assert state.success
    return True


def test_the_numbers_of_the_paper():
    certificate = rw.certify(two_spheres(1 / 16))
    assert certificate.mu == pytest.approx(1)
    assert certificate.lipschitz == pytest.approx(8**0.5)
    assert certificate.root_radius == pytest.approx(1 / 16)
    assert certificate.broyden_radius == pytest.approx(0.032047, abs=1e-6)
    assert certificate.theorem_2_step_size == 0
    assert rw.certify(two_spheres(0.35)).root_guaranteed
    for c in 0.36, 1:
        nothing = rw.certify(two_spheres(c))
        assert not (nothing.root_guaranteed or nothing.broyden_guaranteed or nothing.max_step_size)
        assert nothing.root_radius == nothing.rate(0.1) == math.inf


def test_steps_beyond_one_are_not_certified():
    certificate = rw.certify(two_spheres(0.01))
    assert certificate.max_step_size == certificate.theorem_2_step_size == 1
    assert certificate.rate(1.4) == math.inf


@pytest.mark.parametrize("step_size", [0.1, 0.5, 1])
def test_certified_quadratic_systems_keep_every_promise(step_size):
    random = np.random.default_rng(0)
    for _ in range(60):
        m = random.integers(1, 4)
        n = m + random.integers(3)
        A, b, c = (random.normal(size=shape) for shape in [(m, n, n), (m, n), m])
        limit = 0.215 if step_size == 1 and n % 2 else 0.1666
        c *= limit / rw.certify(rw.QuadraticSystem(A, b, c)).proximity
        assert check_promises(rw.QuadraticSystem(A, b, c), np.zeros(n), step_size)


@pytest.mark.parametrize("frozen", [[], [0], [1]])
@pytest.mark.parametrize("activation", ["tanh", "softplus", "logistic", "sine"])
def test_certified_networks_keep_every_promise(activation, frozen):
    random, certified = np.random.default_rng(1), 0
    for seed in range(4):
        network = rw.Network([6, 30, 1 + seed % 2], activation, frozen=frozen, seed=seed)
        X = on_sphere(random, 4, 6)
        y = network.predict(X)
        for size in 10.0 ** np.arange(-5, 0):
            problem = network.problem(X, y + size * random.normal(size=y.shape))
            certified += check_promises(problem, problem.x0, 1)
    assert certified >= 4


@pytest.mark.parametrize("frozen", [[], [1]])
def test_the_lipschitz_constant_of_a_network_holds_and_is_close(frozen):
    network = rw.Network([1, 1, 1], "sine", bias=False, frozen=frozen)
    network.parameters = [0.7, 5]
    gamma = rw.certify(network.problem([2.0], network.predict([2.0]))).lipschitz
    hessian = np.array([[-20 * math.sin(1.4), 2 * math.cos(1.4)], [2 * math.cos(1.4), 0]])
    exact = abs(hessian[0, 0]) if frozen else np.linalg.norm(hessian, 2)
    assert exact <= gamma <= 1.15 * exact


def test_corollary_2_holds_from_any_start():
    random = np.random.default_rng(2)
    X = on_sphere(random, 3, 8)
    for seed in range(10):
        network = rw.Network.shallow(X, np.ones(3), 20, leak=0.3, seed=seed)
        bound = rw.certify(network.problem(X, np.ones(3))).any_start_residual
        problem = network.problem(
            X, network.predict(X) + 0.999 * bound * on_sphere(random, 1, 3)[0]
        )
        assert bound > 0
        assert check_promises(problem, problem.x0, 1)


def test_corollary_3_gives_a_width_that_is_certified():
    X, y = np.eye(4), np.array([1, -2, 0.5, 3])
    width, probability = rw.width_bound(X, delta=1)
    assert probability == pytest.approx(0.75 - math.exp(-2))
    assert width == pytest.approx(4 * (2 * 0.25 * 3 / (0.215 * 0.206621**2)) ** 2, rel=1e-4)
    network = rw.Network.shallow(X, y, int(width))
    assert rw.certify(network.problem(X, y)).broyden_guaranteed
    assert rw.width_bound(X, "tanh").width == rw.width_bound(X[[0, 0, 1]]).width == math.inf
    with pytest.raises(ValueError, match="norm 1"):
        rw.width_bound(2 * X)


def test_every_form_of_jacobian_gives_the_same_certificate():
    def f(x):
        return x**2 / 2 + [2, 3] * x + [0.1, x[0] / 2]

    def jac(x):
        return np.array([[x[0] + 2, 0], [0.5, x[1] + 3]])

    forms = [
        {"jac": jac},
        {"jac": jac, "jac_order": "F"},
        {"jac": lambda x: [[x[0] + 2, x[1] + 3], [0.5, 0]], "band": (1, 0)},
        {"jvp": lambda x, v: jac(x) @ v},
        {"jvp": lambda x, v: jac(x) @ v, "vjp": lambda x, u: u @ jac(x)},
        {},
    ]
    exact = 2 / np.linalg.svd(jac([0, 0]))[1][-1]
    for form in forms:
        assert exact <= rw.certify(f, [0, 0], lipschitz=1, **form).mu <= exact * (1 + 1e-6)


def test_nothing_is_certified_without_grounds():
    rootless = rw.certify(lambda x: x**2 + 1e-30, 0.0, lipschitz=2)
    tall = rw.certify(lambda x: [x[0], x[0] - 1e-9], 0.0, lipschitz=0)
    X = np.eye(3)
    kinked = rw.certify(rw.Network([3, 50, 1], "relu").problem(X, [0, 0, 0]))
    repeated = rw.certify(rw.Network([3, 50, 1]).problem(X[[0, 0]], [0, 1e-9]))
    assert not any(each.root_guaranteed for each in (rootless, tall, kinked, repeated))
    with pytest.raises(ValueError, match="give a Lipschitz constant"):
        rw.certify(np.sin, 0.1)
    with pytest.raises(rw.UnsupportedError, match="one hidden layer"):
        rw.certify(rw.Network([3, 5, 5, 1]).problem(X, [0, 0, 0]))
    with pytest.raises(ValueError, match="at least 0"):
        rw.certify(np.sin, 0.1, lipschitz=math.nan)
    with pytest.raises(ArithmeticError, match="at x0"):
        rw.certify(lambda x: x * math.nan, 0.1, lipschitz=1)

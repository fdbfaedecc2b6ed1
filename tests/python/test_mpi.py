"""pytest starts this file, and the example, on three ranks. There the check_* functions run."""

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rootward as rw

ROOT = Path(__file__).parents[2]
MATRIX = np.random.default_rng(1).normal(size=(4, 11))


@pytest.mark.parametrize(
    "script", [Path(__file__), ROOT / "examples/mpi/bratu.py"], ids=lambda path: path.stem
)
def test_mpi_on_three_ranks(script):
    if shutil.which("mpiexec") is None or importlib.util.find_spec("mpi4py") is None:
        pytest.skip("mpiexec or mpi4py is not installed")
    settings = shlex.split((ROOT / "tests/mpi/environment.txt").read_text(), comments=True)
    environment = os.environ | dict(each.split("=") for each in settings)
    command = ["mpiexec", "-n", "3", sys.executable, "-m", "mpi4py", script]
    subprocess.run(command, env=environment, check=True, timeout=300)


def share(comm, size):
    """Of three ranks, the first owns nothing."""
    return np.array_split(np.arange(size), 2)[comm.rank - 1][: size * comm.rank]


def column_problem(comm):
    own = MATRIX[:, share(comm, 11)]

    def f(x):
        return np.sinh(sum(comm.allgather(own @ x))) - 1

    def jac(x):
        return np.cosh(sum(comm.allgather(own @ x)))[:, None] * own

    return f, np.zeros(own.shape[1]), jac


def check_split_unknowns(comm):
    f, x0, jac = column_problem(comm)
    solver = rw.DistributedSolver(f, x0, jac=jac, comm=comm.py2f(), split="unknowns")
    result = solver.solve()
    assert result.success
    assert_allclose(result.x, (np.linalg.pinv(MATRIX) @ np.full(4, np.arcsinh(1)))[share(comm, 11)])
    assert solver.global_shape == (4, 11)
    assert solver.offsets == (0, [0, 0, 6][comm.rank])
    assert solver.get("reductions") > 0


def check_split_residuals(comm):
    def misfit(p, t):
        return p[0] * np.exp(-p[1] * t) - np.cos(t)

    times = np.linspace(0, 1.5, 21)
    settings = {"loss": "soft_l1", "loss_scale": 0.1, "bounds": (0, [1.1, 9]), "history": True}
    expected = rw.least_squares(misfit, [1, 1], args=(times,), weights=1 + times, **settings)
    own = times[share(comm, 21)]
    settings |= {"comm": comm, "split": "residuals", "kind": "least_squares", "weights": 1 + own}
    result = rw.solve_distributed(misfit, [1, 1], args=(own,), **settings)
    assert result.success
    assert_allclose(result.x, expected.x, rtol=1e-7)
    assert_allclose(result.residual, expected.residual[share(comm, 21)], atol=1e-7)
    assert_allclose(result.residual_norm, expected.residual_norm, rtol=1e-7)
    assert_allclose(result.history[0], expected.history[0])


def check_split_both_with_a_preconditioner(comm):
    target = 2.0 + share(comm, 9)
    result = rw.solve_distributed(
        lambda x: x**3 - target,
        np.ones(target.size),
        comm=comm,
        split="both",
        jvp=lambda x, v: 3 * x**2 * v,
        preconditioner=lambda rhs: rhs / target,
    )
    assert result.success
    assert_allclose(result.x, np.cbrt(target))


def check_faults_of_one_rank(comm):
    f, x0, jac = column_problem(comm)
    is_faulty = comm.rank == 2

    def solve(x0=x0, jac=jac, **keywords):
        return rw.solve_distributed(f, x0, jac, comm=comm, split="unknowns", **keywords)

    def raises(own_type, words):
        return pytest.raises(own_type if is_faulty else RuntimeError, match=words)

    with raises(ZeroDivisionError, "division"):
        solve(jac=lambda x: jac(x) * (1 / (not is_faulty)))
    with raises(ValueError, "shape"):
        solve(jac=lambda x: jac(x)[is_faulty:])
    with raises(ValueError, "finite"):
        solve(x0=x0 + (np.nan if is_faulty else 0))
    with raises(ValueError, "out of range"):
        solve(max_iterations=-1 if is_faulty else 9)
    with pytest.raises(ValueError, match="residual_tolerance"):
        solve(residual_tolerance=1e-6 if is_faulty else None)
    with pytest.raises(rw.UnsupportedError, match="finite differences"):
        solve(jac=None)
    solver = rw.DistributedSolver(f, x0, jac=jac, comm=comm, split="unknowns")
    with raises(ValueError, "shape"):
        solver.solve(np.zeros(x0.size + is_faulty))
    assert solver.solve().success
    assert solve(callback=(lambda _: True) if is_faulty else None).status is rw.Status.STOPPED
    assert solve(max_seconds=0 if is_faulty else None).status is rw.Status.LIMIT_REACHED
    spoiled = solve(jac=lambda x: jac(x) * (np.nan if is_faulty else 1))
    assert spoiled.status is rw.Status.EVALUATION_FAILED


if __name__ == "__main__":
    from mpi4py import MPI

    for name, check in list(globals().items()):
        if name.startswith("check_"):
            check(MPI.COMM_WORLD)

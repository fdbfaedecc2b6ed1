"""Bratu's equation u'' + exp(u) = 0 on (0, 1), with the grid split across ranks.

mpiexec -n 3 python -m mpi4py bratu.py
"""

import numpy as np
from mpi4py import MPI

import rootward as rw

POINTS = 63
comm = MPI.COMM_WORLD
left = comm.rank - 1 if comm.rank > 0 else MPI.PROC_NULL
right = comm.rank + 1 if comm.rank + 1 < comm.size else MPI.PROC_NULL
grid = np.array_split(np.arange(1, POINTS + 1) / (POINTS + 1), comm.size)[comm.rank]


def residual(u: np.ndarray) -> np.ndarray:
    padded = np.pad(u, 1)  # The ends stay zero where there is no neighbour.
    comm.Sendrecv(u[-1:], right, recvbuf=padded[:1], source=left)
    comm.Sendrecv(u[:1], left, recvbuf=padded[-1:], source=right)
    return np.diff(padded, 2) * (POINTS + 1) ** 2 + np.exp(u)


result = rw.solve_distributed(residual, np.zeros(grid.size), comm=comm, split="both")

THETA = 1.517164599050754  # The smaller root of theta = sqrt(2) cosh(theta / 4).
exact = 2 * np.log(np.cosh(THETA / 4) / np.cosh(THETA * (grid - 0.5) / 2))
error = comm.allreduce(np.abs(result.x - exact).max(), MPI.MAX)
if comm.rank == 0:
    print(f"{result.message}; the error is {error:.1e}")
assert result.success
assert error < 1e-5

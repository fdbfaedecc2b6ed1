! One curve fitted to observations that stay on the ranks that hold them. The last rank of several
! has none.
!
!   mpifort rootward.f90 rootward_mpi.f90 shared_fit.f90 -lrootward && mpiexec -n 3 a.out
module observations
  implicit none
  double precision, allocatable :: t(:), y(:)
contains
  subroutine misfit(m, n, p, f, iflag)
    integer, intent(in) :: m, n
    double precision, intent(in) :: p(n)
    double precision, intent(out) :: f(m)
    integer, intent(inout) :: iflag
    f = p(1) * exp(-p(2) * t) - y
  end subroutine
end module

program shared_fit
  use mpi
  use observations
  use rootward
  use rootward_mpi
  implicit none
  type(rw_problem) :: problem
  type(rw_solver) :: solver
  type(rw_subroutines) :: callbacks
  double precision :: p(2) = [1, 1]
  integer :: rank, ranks, m, i, status, error

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  m = merge(0, 500, rank > 0 .and. rank == ranks - 1)
  t = [(rank + i / 500d0, i = 1, m)]
  y = 3 * exp(-0.7d0 * t) + [(1d-3 * (-1)**i, i = 1, m)]

  callbacks%residual => misfit
  status = rw_mpi_create_least_squares(m, 2, ROOTWARD_SPLIT_RESIDUALS, MPI_COMM_WORLD, problem)
  if (status == ROOTWARD_OK) status = rw_create_solver(solver, problem, callbacks)
  if (status == ROOTWARD_OK) status = rw_solver_start(solver, 2, p)
  if (status == ROOTWARD_OK) status = rw_solver_solve(solver)
  if (status == ROOTWARD_OK) status = rw_solver_get_x(solver, 2, p)
  if (status /= ROOTWARD_OK) print *, rw_last_error()
  if (rank == 0) print '(a, 2f9.5)', 'amplitude and rate:', p
  call rw_solver_destroy(solver)
  call MPI_Finalize(error)
  if (status /= ROOTWARD_OK .or. any(abs(p - [3d0, 0.7d0]) > 1d-4)) error stop
end program

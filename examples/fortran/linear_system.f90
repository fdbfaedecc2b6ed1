! A rod with free ends: its stiffness matrix is singular, and only a balanced load has an answer.
program linear_system
  use rootward
  implicit none
  integer, parameter :: n = 5
  double precision, target :: a(n, n)  ! A problem refers to its matrix.
  double precision :: load(n), x(n)
  type(rw_problem) :: problem
  type(rw_solver) :: solver
  integer :: i, planned, taken

  a = 0
  do i = 1, n - 1
    a(i:i + 1, i:i + 1) = a(i:i + 1, i:i + 1) + reshape([1, -1, -1, 1], [2, 2])
  end do

  load = [-1, 0, 0, 0, 1]
  call check(rw_linear_solve(n, n, a, ROOTWARD_COL_MAJOR, load, x))
  print '(a, 5f6.2)', 'displacements of least norm:', x
  if (maxval(abs(x - [-2, -1, 0, 1, 2])) > 1d-13) error stop 1

  if (rw_linear_solve(n, n, a, ROOTWARD_COL_MAJOR, load + 1, x) /= ROOTWARD_NO_ROOT_FOUND) error stop 2
  print '(a)', rw_last_error()
  if (maxval(abs(x - [-2, -1, 0, 1, 2])) > 1d-13) error stop 3

  ! Terminal-attractor descent says beforehand how many steps it will need.
  call check(rw_linear_create_problem(n, n, a, ROOTWARD_COL_MAJOR, load, problem))
  call check(rw_solver_create(problem, 'terminal-attractor', solver))
  call check(rw_solver_set_string(solver, 'schedule', 'constant'))
  call check(rw_solver_set_real(solver, 'objective_tolerance', 5d-2))
  x = 0
  call check(rw_solver_start(solver, n, x))
  call check(rw_solver_get_int(solver, 'guaranteed_steps', planned))
  call check(rw_solver_solve(solver))
  call check(rw_solver_get_int(solver, 'iterations', taken))
  call rw_solver_destroy(solver)
  call rw_problem_destroy(problem)
  print '(i0, a, i0, a)', planned, ' steps planned, ', taken, ' taken'
  if (taken > planned .or. taken < 0.85 * planned) error stop 4

contains
  subroutine check(status)
    integer, intent(in) :: status
    if (status == ROOTWARD_OK) return
    print *, rw_last_error()
    error stop 5
  end subroutine
end program

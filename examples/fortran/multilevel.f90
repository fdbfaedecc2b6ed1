! -Laplace u + exp(u) = g on the unit square with u = 0 on its edge, by minimising its energy on a
! grid of 127 by 127 points with the help of four coarser ones.
module grid_energy
  use, intrinsic :: iso_c_binding
  implicit none
  real(c_double), parameter :: pi = acos(-1d0)
contains
  ! One set of callbacks serves all levels, since n tells the grid.
  integer function side(n)
    integer(c_int64_t), intent(in) :: n
    side = nint(sqrt(real(n, c_double)))
  end function

  function exact(m)
    integer, intent(in) :: m
    real(c_double) :: exact(m * m), wave(m)
    integer :: i
    wave = [(sin(pi * i / (m + 1)), i = 1, m)]
    exact = [(wave * wave(i), i = 1, m)]
  end function

  function source(m)
    integer, intent(in) :: m
    real(c_double) :: source(m * m)
    source = exact(m)
    source = 2 * pi**2 * source + exp(source)
  end function

  function stencil(m, v)
    integer, intent(in) :: m
    real(c_double), intent(in) :: v(m, m)
    real(c_double) :: stencil(m * m)
    stencil = reshape(4 * v - eoshift(v, 1, dim=1) - eoshift(v, -1, dim=1) &
                      - eoshift(v, 1, dim=2) - eoshift(v, -1, dim=2), [m * m])
  end function

  integer(c_int32_t) function energy(n, u, value, user) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: u(*)
    real(c_double), intent(inout) :: value
    type(c_ptr), value :: user
    value = sum(u(:n) * stencil(side(n), u) / 2 + (exp(u(:n)) - source(side(n)) * u(:n)) / (side(n) + 1)**2)
    energy = 0
  end function

  integer(c_int32_t) function gradient(n, u, values, user) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: u(*)
    real(c_double), intent(inout) :: values(*)
    type(c_ptr), value :: user
    values(:n) = stencil(side(n), u) + (exp(u(:n)) - source(side(n))) / (side(n) + 1)**2
    gradient = 0
  end function

  integer(c_int32_t) function hessian_product(n, u, v, values, user) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: u(*), v(*)
    real(c_double), intent(inout) :: values(*)
    type(c_ptr), value :: user
    values(:n) = stencil(side(n), v) + exp(u(:n)) * v(:n) / (side(n) + 1)**2
    hessian_product = 0
  end function
end module

program multilevel
  use grid_energy
  use rootward
  implicit none
  integer, parameter :: finest = 127
  type(rw_problem) :: problem, coarse
  type(rw_transfer) :: prolongation, default_restriction
  type(rw_solver) :: solver
  real(c_double), save :: u(finest**2) = 0
  integer :: m, iterations

  call describe(finest, problem)
  m = finest
  do while (m > 7)
    call describe(m / 2, coarse)
    call check(rw_transfer_create_grid(2, [m, m], [m / 2, m / 2], ROOTWARD_GRID_INTERIOR, &
                                       ROOTWARD_COL_MAJOR, prolongation))
    call check(rw_problem_add_level(problem, coarse, prolongation, default_restriction))
    call rw_transfer_destroy(prolongation)
    call rw_problem_destroy(coarse)
    m = m / 2
  end do

  call check(rw_solver_create(problem, 'multilevel', solver))
  call check(rw_solver_start(solver, size(u), u))
  call check(rw_solver_solve(solver))
  call check(rw_solver_get_x(solver, size(u), u))
  call check(rw_solver_get_int(solver, 'iterations', iterations))
  call rw_solver_destroy(solver)
  call rw_problem_destroy(problem)

  print '(i0, a, es9.2)', iterations, ' iterations; largest error', maxval(abs(u - exact(finest)))
  if (iterations > 30 .or. maxval(abs(u - exact(finest))) > 5d-5) error stop 1

contains
  subroutine describe(points, level)
    integer, intent(in) :: points
    type(rw_problem), intent(out) :: level
    call check(rw_problem_create_minimization(points**2, level))
    call check(rw_problem_set_objective(level, energy))
    call check(rw_problem_set_gradient(level, gradient))
    call check(rw_problem_set_hessian_product(level, hessian_product))
  end subroutine

  subroutine check(status)
    integer, intent(in) :: status
    if (status == ROOTWARD_OK) return
    print *, rw_last_error()
    error stop 1
  end subroutine
end program

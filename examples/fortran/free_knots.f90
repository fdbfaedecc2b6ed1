! The best mesh of 30 interior knots for -0.0001 u'' + u = 1, whose solution has a layer at each end.
module layer_load
  use, intrinsic :: iso_c_binding
  implicit none
contains
  function load(count, x, values, user) bind(c)
    integer(c_int64_t), value :: count
    real(c_double), intent(in) :: x(*)
    real(c_double), intent(inout) :: values(*)
    type(c_ptr), value :: user
    integer(c_int32_t) :: load
    values(:count) = 1
    load = 0
  end function
end module

program free_knots
  use layer_load
  use rootward
  implicit none
  integer, parameter :: n = 30
  type(rw_knots) :: model
  type(rw_problem) :: problem
  type(rw_solver) :: solver
  real(c_double) :: knots(n + 2), values(n + 2), exact(n + 2), even_error, error

  call check(rw_knots_create_equation(load, 0d0, 1d0, model))
  call check(rw_knots_set_diffusion(model, 1d-4))
  call check(rw_knots_set_reaction(model, 1d0))
  call check(rw_knots_create_problem(model, n, problem))
  call check(rw_solver_create(problem, 'auto', solver))
  call check(rw_knots_start(solver))
  call check(rw_solver_get_real(solver, 'error_estimate', even_error))
  call check(rw_solver_solve(solver))
  call check(rw_solver_get_real(solver, 'error_estimate', error))
  call check(rw_knots_get_spline(solver, n + 2, knots, values))
  call rw_solver_destroy(solver)
  call rw_problem_destroy(problem)
  call rw_knots_destroy(model)

  print '(a, es9.2, a, es9.2)', 'relative energy error: even knots', even_error, ', free knots', error
  exact = 1 - cosh(100 * (knots - 0.5d0)) / cosh(50d0)
  if (maxval(abs(values - exact)) > 1d-2 .or. error > even_error / 10) error stop 1

contains
  subroutine check(status)
    integer, intent(in) :: status
    if (status == ROOTWARD_OK) return
    print *, rw_last_error()
    error stop 1
  end subroutine
end program

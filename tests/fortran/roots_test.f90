module root_problems
  use, intrinsic :: iso_c_binding
  use checks
  implicit none
  integer :: calls = 0

contains

  subroutine circle(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    calls = calls + 1
    f = [x(1)**2 + x(2)**2 - 5, exp(x(1) - 1) + x(2)**3 - 9]
  end subroutine

  subroutine circle_jacobian(m, n, x, jac, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: jac(m, n)
    integer, intent(inout) :: iflag
    jac(1, :) = 2 * x
    jac(2, :) = [exp(x(1) - 1), 3 * x(2)**2]
  end subroutine

  subroutine plane(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    f = x(1) + 2 * x(2) + 2 * x(3) - 9
  end subroutine

  subroutine logarithm(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    f = log(x)
  end subroutine

  subroutine flagged_logarithm(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    if (x(1) <= 0) iflag = ROOTWARD_UNDEFINED
    f = 0
    if (x(1) > 0) f = log(x)
  end subroutine

  subroutine no_root(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    f = x**2 + 1
  end subroutine

  subroutine stops(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    call circle(m, n, x, f, iflag)
    if (calls == 3) iflag = -1
  end subroutine

  subroutine square(m, n, x, f, iflag, context)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    class(*), intent(inout) :: context
    select type (context)
    type is (real(dp))
      f = x**2 - context
    end select
  end subroutine

  subroutine nested(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    real(dp) :: root(1), wanted
    wanted = x(1)
    root = 1
    if (rw_solve(rw_context_subroutines(square), root, wanted) /= 0) iflag = ROOTWARD_UNDEFINED
    f = root - 3
  end subroutine

  integer(c_int32_t) function c_square(m, n, x, f, user) bind(c)
    integer(c_int64_t), value :: m, n
    real(c_double), intent(in) :: x(*)
    real(c_double), intent(inout) :: f(*)
    type(c_ptr), value :: user
    real(c_double), pointer :: wanted
    call c_f_pointer(user, wanted)
    f(:m) = x(:n)**2 - wanted
    c_square = 0
  end function

  integer(c_int32_t) function stop_at_two(solver, context) bind(c)
    type(c_ptr), value :: solver, context
    integer :: iterations
    call ok(rw_solver_get_int(rw_solver(solver), 'iterations', iterations), 'getter in a monitor')
    stop_at_two = merge(1, 0, iterations == 2)
  end function
end module

program roots_test
  use root_problems
  implicit none
  call one_call
  call flags
  call reuse
  call texts
  call c_style

contains

  subroutine one_call
    real(dp) :: x(2), y(3), table(3, 2), wanted
    x = [2, 3]
    call ok(rw_solve(circle, x), 'differences')
    call near(x, [1d0, 2d0], 1d-12, 'differences')
    table = 7
    table(2, :) = [2, 3]
    call ok(rw_solve(circle, table(2, :), circle_jacobian, method='newton  '), 'strided x')
    call near([table], [7d0, 1d0, 7d0, 7d0, 2d0, 7d0], 1d-12, 'strided x')
    y = 0
    call ok(rw_solve(plane, y, m=1), 'one equation')
    call near(y, [1d0, 2d0, 2d0], 1d-6, 'the root of least norm')
    wanted = 4
    x = -1
    call ok(rw_solve(rw_context_subroutines(square), x, wanted, upper=[0d0, 0d0]), 'context')
    call near(x, [-2d0, -2d0], 1d-12, 'context')
    call refused(rw_solve(circle, x, lower=[0d0, 0d0], upper=[9d0]), 'length 1')
    call refused(rw_solve(circle, x, method='newtom'), 'newtom')
    call near(x, [-2d0, -2d0], 1d-12, 'x after a refusal')
    call check(rw_solve(rw_context_subroutines(square), x) == ROOTWARD_EVALUATION_FAILED, &
        'a missing context')
    x = 5
    call ok(rw_solve(nested, x(:1)), 'a solve in a subroutine')
    call near(x(:1), [9d0], 1d-10, 'a solve in a subroutine')
  end subroutine

  subroutine flags
    real(dp) :: x(1), y(2)
    x = 10
    call ok(rw_solve(logarithm, x), 'NaN under traps')
    call near(x, [1d0], 1d-12, 'NaN under traps')
    x = 10
    call ok(rw_solve(flagged_logarithm, x), 'undefined')
    call near(x, [1d0], 1d-12, 'undefined')
    call check(rw_solve(no_root, x) > 0, 'no root')
    y = [2, 3]
    calls = 0
    call check(rw_solve(stops, y) == ROOTWARD_STOPPED, 'stop')
    call check(calls == 3, 'no call after a stop')
  end subroutine

  subroutine reuse
    type(rw_solver) :: solver
    real(dp), target :: wanted
    real(dp) :: x(1), error
    integer :: i, status, row, column
    call ok(rw_create_roots(solver, 1, 1, rw_context_subroutines(square)), 'create')
    call rw_solver_set_context(solver, wanted)
    call ok(rw_solver_set_user(solver, c_null_ptr), 'a user pointer does not displace the context')
    do i = 2, 4
      wanted = i**2
      call ok(rw_solver_start(solver, 1, [1d0]), 'start')
      status = ROOTWARD_CONTINUE
      do while (status == ROOTWARD_CONTINUE)
        status = rw_solver_step(solver)
      end do
      call ok(status, 'steps')
      call ok(rw_solver_get_x(solver, 1, x), 'get x')
      call near(x, [1d0 * i], 1d-12, 'reuse')
    end do
    call rw_solver_destroy(solver)
    call rw_solver_destroy(solver)
    call refused(rw_solver_solve(solver), 'NULL')

    call ok(rw_create_roots(solver, 2, 2, rw_subroutines(circle, circle_jacobian)), 'create')
    call ok(rw_solver_check_derivatives(solver, 2, [2d0, 3d0], error, row, column), 'check')
    call check(error < 1d-4, 'the Jacobian is read by columns')
    call rw_solver_destroy(solver)
  end subroutine

  subroutine texts
    type(rw_solver) :: solver
    character(40) :: padded
    character(:), allocatable :: text
    integer :: limit, kind_of_option
    padded = 'max_iterations'
    call ok(rw_create_roots(solver, 2, 2, rw_subroutines(circle), 'broyden '), 'create')
    call ok(rw_solver_get_int(solver, 'max_evaluations', limit), 'get')
    call check(limit == huge(limit), 'no limit saturates')
    call ok(rw_solver_set_int(solver, padded, 17), 'set')
    call ok(rw_solver_get_int(solver, padded, limit), 'get')
    call check(limit == 17, 'trailing blanks')
    call ok(rw_solver_get_string(solver, 'method', text), 'get')
    call check(text == 'broyden' .and. len(text) == 7, 'a string from C')
    call refused(rw_solver_set_real(solver, 'residual_tol', 1d-8), 'residual_tolerance')
    call ok(rw_option_describe(0, name=text, type=kind_of_option), 'absent outputs')
    call check(text == padded .and. kind_of_option == ROOTWARD_OPTION_INT, 'the first option')
    call check(len(rw_version()) >= 5, 'version')
    call rw_solver_destroy(solver)
  end subroutine

  subroutine c_style
    type(rw_problem) :: problem
    type(rw_solver) :: solver
    real(dp), target :: wanted
    real(dp) :: x(1)
    wanted = 49
    call ok(rw_problem_create_roots(1, 1, problem), 'create')
    call ok(rw_problem_set_residual(problem, c_square), 'residual')
    call ok(rw_solver_create(problem, out=solver), 'solver')
    call rw_problem_destroy(problem)
    call ok(rw_solver_set_user(solver, c_loc(wanted)), 'user')
    call ok(rw_solver_set_monitor(solver, stop_at_two), 'monitor')
    call ok(rw_solver_start(solver, 1, [100d0]), 'start')
    call check(rw_solver_solve(solver) == ROOTWARD_STOPPED, 'the monitor stops')
    call ok(rw_solver_solve(solver), 'resume')
    call ok(rw_solver_get_x(solver, 1, x), 'get x')
    call near(x, [7d0], 1d-12, 'bind(c) callbacks')
    call rw_solver_destroy(solver)
  end subroutine
end program

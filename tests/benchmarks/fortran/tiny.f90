! Times a reused solver from Fortran and from C, in turns, on a chemical equilibrium.
module equilibrium
  use, intrinsic :: iso_c_binding
  use rootward
  implicit none
  real(c_double) :: total

  interface
    real(c_double) function solve_in_c(n, solves) bind(c)
      import
      integer(c_int), value :: n, solves
    end function
  end interface

contains

  subroutine residual(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    integer :: i
    do i = 1, m
      f(i) = exp(x(i)) + 2 * exp(x(i) + x(merge(i + 1, 1, i < n))) - total - 0.1d0 * i
    end do
  end subroutine

  subroutine jacobian(m, n, x, jac, iflag)
    integer, intent(in) :: m, n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(out) :: jac(m, n)
    integer, intent(inout) :: iflag
    integer :: i, next
    real(c_double) :: bound
    do i = 1, m
      next = merge(i + 1, 1, i < n)
      bound = 2 * exp(x(i) + x(next))
      jac(i, i) = exp(x(i)) + bound
      jac(i, next) = bound
    end do
  end subroutine

  real(c_double) function solve_in_fortran(n, solves) result(sum)
    integer, intent(in) :: n, solves
    type(rw_solver) :: solver
    real(c_double) :: start(n), x(n)
    integer :: k, status
    start = 0
    sum = 0
    status = rw_create_roots(solver, n, n, rw_subroutines(residual, jacobian))
    do k = 1, solves
      total = 1 + real(k, c_double) / solves
      if (status == 0) status = rw_solver_start(solver, n, start)
      if (status == 0) status = rw_solver_solve(solver)
      if (status == 0) status = rw_solver_get_x(solver, n, x)
      if (status /= 0) error stop 'a solve failed'
      sum = sum + x(1)
    end do
    call rw_solver_destroy(solver)
  end function
end module

program tiny
  use equilibrium
  implicit none
  integer, parameter :: sizes(3) = [2, 7, 10], solves = 4000, turns = 30
  real(c_double) :: clock(3), best(2), sums(2)
  integer :: i, turn

  print '(a)', '| n | C, ns | Fortran, ns | Fortran / C |', '|---|---|---|---|'
  do i = 1, size(sizes)
    best = huge(best)
    do turn = 1, turns
      call cpu_time(clock(1))
      sums(1) = solve_in_c(sizes(i), solves)
      call cpu_time(clock(2))
      sums(2) = solve_in_fortran(sizes(i), solves)
      call cpu_time(clock(3))
      if (.not. abs(sums(1) - sums(2)) <= 1d-10 * abs(sums(1))) error stop 'the answers differ'
      best = min(best, clock(2:) - clock(:2))
    end do
    print '(3("| ", i0, 1x), "| ", f4.2, " |")', sizes(i), nint(1d9 * best / solves), &
        best(2) / best(1)
  end do
end program

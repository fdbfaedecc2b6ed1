! Batches of subroutines, which find their data by the index. The test is built with traps on.
module batch_cases
  use rootward
  implicit none
  integer, parameter :: instances = 1000
  double precision :: targets(instances)
contains
  subroutine logarithm(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    double precision, intent(in) :: x(n)
    double precision, intent(out) :: f(m)
    integer, intent(inout) :: iflag
    f = [log(x(1)) - targets(rw_batch_index() + 1), x(2) - 2 * x(1)]
    if (rw_batch_index() == 6) iflag = -1
  end subroutine
end module

program batch_test
  use, intrinsic :: iso_c_binding
  use batch_cases
  implicit none
  type(rw_solver) :: solver
  type(rw_subroutines) :: callbacks
  double precision, target :: x(2, instances), again(2, instances), norms(instances)
  integer :: statuses(instances), iterations(instances), i

  targets = [(-1d-3 * i, i = 1, instances)]
  callbacks%residual => logarithm
  if (rw_create_roots(solver, 2, 2, callbacks) /= ROOTWARD_OK) error stop 'create'
  x = 50 ! From here Newton's step leaves the domain of the logarithm.
  again = x
  if (rw_batch_solve(solver, instances, 2, x, 3, statuses, norms, iterations) /= ROOTWARD_STOPPED) then
    error stop 'status'
  end if
  if (index(rw_last_error(), 'instance 6:') == 0) error stop 'message'
  if (statuses(7) /= ROOTWARD_STOPPED .or. count(statuses /= ROOTWARD_OK) /= 1) error stop 'statuses'
  if (any(abs(x(1, 8:) - exp(targets(8:))) > 1d-14) .or. any(norms(8:) > 1d-14)) error stop 'answers'
  if (any(iterations(8:) < 2)) error stop 'iterations'

  ! Subroutines have no user pointer, so data must not displace the solver's own.
  i = rw_batch_solve(solver, instances, 2, again, 1, data=c_loc(norms), stride=8)
  if (any(abs(again - x) > 0)) error stop 'threads'
  call rw_solver_destroy(solver)
end program

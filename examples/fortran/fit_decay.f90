! Fits y = a exp(-k t) to measurements, which reach the subroutines as their context.
module decay
  use, intrinsic :: iso_fortran_env, only: real64
  implicit none

  type :: measurements
    real(real64), allocatable :: t(:), y(:)
  end type

contains

  subroutine misfit(m, n, p, f, iflag, context)
    integer, intent(in) :: m, n
    real(real64), intent(in) :: p(n)
    real(real64), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    class(*), intent(inout) :: context
    select type (context)
    type is (measurements)
      f = p(1) * exp(-p(2) * context%t) - context%y
    end select
  end subroutine

  subroutine slopes(m, n, p, jac, iflag, context)
    integer, intent(in) :: m, n
    real(real64), intent(in) :: p(n)
    real(real64), intent(out) :: jac(m, n)
    integer, intent(inout) :: iflag
    class(*), intent(inout) :: context
    select type (context)
    type is (measurements)
      jac(:, 1) = exp(-p(2) * context%t)
      jac(:, 2) = -p(1) * context%t * jac(:, 1)
    end select
  end subroutine
end module

program fit_decay
  use decay
  use rootward
  implicit none
  integer, parameter :: m = 50
  real(real64), parameter :: truth(2) = [2.5_real64, 1.3_real64]
  type(measurements) :: measured
  real(real64) :: p(2), errors(2)
  integer :: i, status

  measured%t = [(0.08_real64 * i, i = 1, m)]
  measured%y = truth(1) * exp(-truth(2) * measured%t) + 0.01_real64 * sin((50 * measured%t)**2)

  p = 1
  status = rw_least_squares(rw_context_subroutines(misfit, slopes), m, p, context=measured, &
      standard_errors=errors)
  if (status /= ROOTWARD_OK) then
    print *, rw_last_error()
    error stop
  end if
  print '(a, f7.4, " +- ", f6.4)', 'a =', p(1), errors(1), 'k =', p(2), errors(2)
  if (any(abs(p - truth) > 3 * errors) .or. any(errors > 0.02)) error stop 'wrong fit'
end program

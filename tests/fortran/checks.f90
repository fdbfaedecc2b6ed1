! Assertions for the Fortran tests.
module checks
  use, intrinsic :: iso_fortran_env, only: dp => real64
  use rootward
  implicit none

contains

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    print *, 'FAILED: ', what, '; the last error is: ', rw_last_error()
    error stop
  end subroutine

  subroutine ok(status, what)
    integer, intent(in) :: status
    character(*), intent(in) :: what
    call check(status == ROOTWARD_OK, what)
  end subroutine

  subroutine near(actual, expected, tolerance, what)
    real(dp), intent(in) :: actual(:), expected(:), tolerance
    character(*), intent(in) :: what
    if (any(abs(actual - expected) > tolerance)) print *, actual
    call check(all(abs(actual - expected) <= tolerance), what)
  end subroutine

  subroutine refused(status, cause)
    integer, intent(in) :: status
    character(*), intent(in) :: cause
    call check(status == ROOTWARD_INVALID_ARGUMENT, 'refusal of ' // cause)
    call check(index(rw_last_error(), cause) > 0, 'a message with ' // cause)
  end subroutine
end module

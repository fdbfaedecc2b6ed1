! Heat in a plate of 2 by 1 whose conductivity is 1 + u: div((1 + u) grad u) = 0. The temperature is
! given on three edges, and the fourth is insulated.
module plate
  use, intrinsic :: iso_c_binding
  implicit none
contains
  ! u + u**2 / 2 is harmonic.
  pure real(c_double) function exact(z)
    real(c_double), intent(in) :: z(2)
    exact = sqrt(3 + exp(-z(1)) * cos(z(2))) - 1
  end function

  function conduction(count, dimension, z, u, du, d2u, residual, user) bind(c)
    integer(c_int64_t), value :: count, dimension
    real(c_double), intent(in) :: z(*), u(*), du(*), d2u(*)
    real(c_double), intent(inout) :: residual(*)
    type(c_ptr), value :: user
    integer(c_int32_t) :: conduction
    integer(c_int64_t) :: i
    do i = 1, count
      residual(i) = (1 + u(i)) * (d2u(4 * i - 3) + d2u(4 * i)) + sum(du(2 * i - 1:2 * i)**2)
    end do
    conduction = 0
  end function

  function edges(count, dimension, z, values, alpha, beta, user) bind(c)
    integer(c_int64_t), value :: count, dimension
    real(c_double), intent(in) :: z(*)
    real(c_double), intent(inout) :: values(*), alpha(*), beta(*)
    type(c_ptr), value :: user
    integer(c_int32_t) :: edges
    integer(c_int64_t) :: i
    do i = 1, count
      if (z(2 * i) > 0) then
        values(i) = exact(z(2 * i - 1:2 * i))
      else
        alpha(i) = 0
        beta(i) = 1
        values(i) = 0
      end if
    end do
    edges = 0
  end function
end module

program collocation
  use plate
  use rootward
  implicit none
  type(rw_pde) :: pde
  type(rw_problem) :: problem
  type(rw_solver) :: solver
  real(c_double), parameter :: z(2, 2) = reshape([0.3d0, 0.7d0, 1.5d0, 0d0], [2, 2])
  real(c_double), allocatable :: network(:)
  real(c_double) :: u(2), du(2, 2), miss
  integer :: n

  call check(rw_pde_create_box(2, [0d0, 0d0], [2d0, 1d0], conduction, pde))
  call check(rw_pde_add_condition(pde, ROOTWARD_WHOLE_BOUNDARY, edges))
  call check(rw_pde_create_problem(pde, ROOTWARD_NEURONS_FOR_AUTO, problem))
  call check(rw_solver_create(problem, 'auto', solver))
  call check(rw_pde_start(solver))
  call check(rw_solver_solve(solver))
  call check(rw_solver_get_real(solver, 'validation_residual', miss))
  call check(rw_pde_get_sizes(problem, n=n))
  allocate (network(n))
  call check(rw_solver_get_x(solver, n, network))
  call check(rw_pde_evaluate(problem, n, network, 2, 2, z, u, du))
  deallocate (network)
  call rw_solver_destroy(solver)
  call rw_problem_destroy(problem)
  call rw_pde_destroy(pde)

  print '(a, f13.10, a, es9.2)', 'u(0.3, 0.7) =', u(1), ', validation residual', miss
  if (abs(u(1) - exact(z(:, 1))) > 1d-9 .or. abs(du(2, 2)) > 1d-8) error stop 1

contains
  subroutine check(status)
    integer, intent(in) :: status
    if (status == ROOTWARD_OK) return
    print *, rw_last_error()
    error stop 1
  end subroutine
end program

! Every form of subroutine reaches the solver, and with its arguments in the right places.
module form_problems
  use checks
  implicit none
  integer, parameter :: chain_length = 40
  real(dp), parameter :: t(5) = [0, 1, 2, 3, 4], y(5) = [1, 3, 4, 8, 100]
  real(dp) :: diagonal(chain_length)
  integer :: derivative_calls = 0, gram_calls = 0, preconditioner_calls = 0

contains

  ! Lower bidiagonal, so that a transposed Jacobian would show. Its root is x = 1.
  subroutine chain(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    f = x**3 + 3 * x - 4 - eoshift(x - 1, -1)
  end subroutine

  subroutine chain_band(n, lower, upper, x, band, iflag)
    integer, intent(in) :: n, lower, upper
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: band(lower + upper + 1, n)
    integer, intent(inout) :: iflag
    derivative_calls = derivative_calls + 1
    band(1, :) = 3 * x**2 + 3
    band(2, :) = -1
  end subroutine

  subroutine chain_product(m, n, x, v, jv, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n), v(n)
    real(dp), intent(out) :: jv(m)
    integer, intent(inout) :: iflag
    derivative_calls = derivative_calls + 1
    jv = (3 * x**2 + 3) * v - eoshift(v, -1)
  end subroutine

  subroutine chain_setup(n, x, f, iflag)
    integer, intent(in) :: n
    real(dp), intent(in) :: x(n), f(n)
    integer, intent(inout) :: iflag
    diagonal = 3 * x**2 + 3
  end subroutine

  subroutine chain_preconditioner(n, rhs, solution, iflag)
    integer, intent(in) :: n
    real(dp), intent(in) :: rhs(n)
    real(dp), intent(out) :: solution(n)
    integer, intent(inout) :: iflag
    preconditioner_calls = preconditioner_calls + 1
    solution = rhs / diagonal
  end subroutine

  subroutine line(m, n, x, f, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: f(m)
    integer, intent(inout) :: iflag
    f = x(1) + x(2) * t - y
  end subroutine

  subroutine line_product(m, n, x, v, jv, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n), v(n)
    real(dp), intent(out) :: jv(m)
    integer, intent(inout) :: iflag
    jv = v(1) + v(2) * t
  end subroutine

  subroutine line_transposed(m, n, x, v, jtv, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n), v(m)
    real(dp), intent(out) :: jtv(n)
    integer, intent(inout) :: iflag
    jtv = [sum(v), sum(v * t)]
  end subroutine

  subroutine line_gram(m, n, x, gram, iflag)
    integer, intent(in) :: m, n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: gram(min(m, n), min(m, n))
    integer, intent(inout) :: iflag
    gram_calls = gram_calls + 1
    gram = reshape([5d0, sum(t), sum(t), sum(t**2)], [2, 2])
  end subroutine

  subroutine bowl(n, x, value, iflag)
    integer, intent(in) :: n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: value
    integer, intent(inout) :: iflag
    value = sum(exp(x) - 2 * x)
  end subroutine

  subroutine bowl_gradient(n, x, g, iflag)
    integer, intent(in) :: n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: g(n)
    integer, intent(inout) :: iflag
    g = exp(x) - 2
  end subroutine

  subroutine bowl_hessian(n, x, h, iflag)
    integer, intent(in) :: n
    real(dp), intent(in) :: x(n)
    real(dp), intent(out) :: h(n, n)
    integer, intent(inout) :: iflag
    integer :: i
    derivative_calls = derivative_calls + 1
    do i = 1, n
      h(i, i) = exp(x(i))
    end do
  end subroutine

  subroutine bowl_product(n, x, v, hv, iflag)
    integer, intent(in) :: n
    real(dp), intent(in) :: x(n), v(n)
    real(dp), intent(out) :: hv(n)
    integer, intent(inout) :: iflag
    hv = exp(x) * v
  end subroutine

  subroutine bowl_third(n, x, v, tvv, iflag)
    integer, intent(in) :: n
    real(dp), intent(in) :: x(n), v(n)
    real(dp), intent(out) :: tvv(n)
    integer, intent(inout) :: iflag
    derivative_calls = derivative_calls + 1
    tvv = exp(x) * v**2
  end subroutine
end module

program forms_test
  use form_problems
  implicit none
  call fitting
  call minimization
  call operators

contains

  subroutine used(count, what)
    integer, intent(inout) :: count
    character(*), intent(in) :: what
    call check(count > 0, what // ' is called')
    count = 0
  end subroutine

  subroutine fitting
    real(dp) :: p(2), errors(2), covariance(2, 2), too_few(1)
    integer :: rank
    p = 0
    call ok(rw_least_squares(line, 5, p, weights=[1d0, 1d0, 1d0, 1d0, 0d0], &
        standard_errors=errors, covariance=covariance, rank=rank), 'weights')
    call near(p, [0.7d0, 2.2d0], 1d-7, 'a zero weight drops the outlier')
    call near([covariance], [0.63d0, -0.27d0, -0.27d0, 0.18d0], 1d-6, 'covariance')
    call near(errors, sqrt([0.63d0, 0.18d0]), 1d-6, 'standard errors')
    call check(rank == 2, 'rank')
    call ok(rw_least_squares(line, 5, p, loss='cauchy ', loss_scale=2d0), 'loss')
    call near(p, [0.7d0, 2.2d0], 0.1d0, 'a robust loss resists the outlier')
    call refused(rw_least_squares(line, 5, p, weights=[1d0]), 'length 1')
    call refused(rw_least_squares(line, 5, p, standard_errors=too_few), 'length 1')
  end subroutine

  subroutine minimization
    type(rw_solver) :: solver
    type(rw_subroutines) :: bowl_callbacks
    real(dp) :: x(3)
    x = 2
    call ok(rw_minimize(bowl, x, bowl_gradient, bowl_hessian), 'Hessian')
    call near(x, spread(log(2d0), 1, 3), 1d-7, 'Hessian')
    call used(derivative_calls, 'the Hessian')
    call ok(rw_minimize(bowl, x, lower=[1d0, 0d0, 0d0]), 'bounds')
    call near(x, [1d0, log(2d0), log(2d0)], 1d-5, 'bounds')
    call ok(rw_create_minimization(solver, 3, rw_subroutines(objective=bowl, &
        gradient=bowl_gradient, hessian_product=bowl_product, third_derivative=bowl_third), &
        'arc'), 'create')
    call ok(rw_solver_set_int(solver, 'order', 3), 'order')
    call ok(rw_solver_start(solver, 3, [2d0, 1d0, 0d0]), 'start')
    call ok(rw_solver_solve(solver), 'order 3')
    call ok(rw_solver_get_x(solver, 3, x), 'get x')
    call near(x, spread(log(2d0), 1, 3), 1d-7, 'order 3')
    call used(derivative_calls, 'the third derivative')
    call rw_solver_destroy(solver)

    bowl_callbacks = rw_subroutines(objective=bowl, gradient=bowl_gradient)
    call refused(rw_create_minimization(solver, 3, bowl_callbacks, blocks=[1, 2]), 'length 2')
    call ok(rw_create_minimization(solver, 3, bowl_callbacks, 'block-newton', [1, 2, 1]), 'blocks')
    call ok(rw_solver_start(solver, 3, [2d0, 1d0, 0d0]), 'start')
    call ok(rw_solver_solve(solver), 'blocks')
    call ok(rw_solver_get_x(solver, 3, x), 'get x')
    call near(x, spread(log(2d0), 1, 3), 1d-7, 'blocks')
    call rw_solver_destroy(solver)
  end subroutine

  subroutine solves_chain(callbacks, what, bandwidths, matrix_free)
    type(rw_subroutines), intent(in) :: callbacks
    character(*), intent(in) :: what
    integer, intent(in), optional :: bandwidths(2)
    logical, intent(in), optional :: matrix_free
    real(dp) :: x(chain_length)
    x = 3
    call ok(rw_solve(callbacks, x, bandwidths=bandwidths, matrix_free=matrix_free), what)
    call near(x, spread(1d0, 1, chain_length), 1d-9, what)
  end subroutine

  subroutine operators
    real(dp) :: p(2)
    call solves_chain(rw_subroutines(chain), 'a differenced band', bandwidths=[1, 0])
    call solves_chain(rw_subroutines(chain, band=chain_band), 'a band', bandwidths=[1, 0])
    call used(derivative_calls, 'the band')
    call solves_chain(rw_subroutines(chain), 'differenced products', matrix_free=.true.)
    call solves_chain(rw_subroutines(chain, product=chain_product, &
        preconditioner_setup=chain_setup, preconditioner=chain_preconditioner), 'products')
    call used(derivative_calls, 'the product')
    call used(preconditioner_calls, 'the preconditioner')
    p = 0
    call refused(rw_solve(rw_subroutines(chain, band=chain_band), p), 'band')
    call ok(rw_least_squares(rw_subroutines(line, product=line_product, &
        transposed_product=line_transposed, gram=line_gram), 5, p), 'Gram')
    call near(p, [-17.4d0, 20.3d0], 1d-7, 'Gram')
    call used(gram_calls, 'the Gram matrix')
  end subroutine
end program

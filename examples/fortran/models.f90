! A network, a certified quadratic system, and the eigenpairs of a string.
program models
  use, intrinsic :: iso_c_binding, only: dp => c_double
  use rootward
  implicit none

  call fit_a_network()
  call certify_a_start()
  call find_eigenpairs()

contains

  subroutine check(status)
    integer, intent(in) :: status
    if (status == ROOTWARD_OK) return
    print *, rw_last_error()
    error stop 1
  end subroutine

  ! An array (samples, inputs) is column-major; one of (inputs, samples) would be row-major.
  subroutine fit_a_network()
    integer, parameter :: samples = 12
    real(dp) :: inputs(samples, 2), targets(samples), outputs(samples)
    type(rw_network) :: network
    integer :: i

    inputs(:, 1) = [(cos(real(i, dp)), i = 1, samples)]
    inputs(:, 2) = [(100.0_dp*i, i = 1, samples)]
    targets = inputs(:, 1)*sqrt(inputs(:, 2))
    call check(rw_network_create(3, [2, 30, 1], "tanh", 0.0_dp, ROOTWARD_BIASES_ALL, 0, network))
    call check(rw_network_fit(network, samples, 2, inputs, 1, targets, ROOTWARD_COL_MAJOR, 0.0_dp))
    call check(rw_network_predict(network, samples, 2, inputs, 1, outputs, ROOTWARD_COL_MAJOR))
    call rw_network_destroy(network)
    print '(a, es9.1)', "network: largest error", maxval(abs(outputs - targets))
    if (maxval(abs(outputs - targets)) > 1e-9_dp) error stop 2
  end subroutine

  ! Where two spheres meet. a(:, :, i) is the matrix of equation i.
  subroutine certify_a_start()
    real(dp) :: a(3, 3, 2), b(2, 3), x(3), radius
    type(rw_problem) :: problem
    type(rw_certificate) :: certificate
    type(rw_solver) :: solver
    integer :: i

    a = 0
    do i = 1, 3
      a(i, i, :) = 2
    end do
    b = reshape([0, -2, -2, 0, 0, 0], [2, 3])
    x = 0
    call check(rw_quadratic_create_problem(2, 3, a, b, [0.1_dp, 0.0_dp], ROOTWARD_COL_MAJOR, problem))
    call check(rw_certificate_create(problem, n=3, x0=x, &
                                     lipschitz=real(ROOTWARD_MODEL_LIPSCHITZ, dp), out=certificate))
    call check(rw_certificate_get(certificate, "broyden_radius", radius))
    call check(rw_solver_create(problem, "broyden", solver))
    call check(rw_solver_set_real(solver, "step_size", 1.0_dp))
    call check(rw_solver_start(solver, 3, x))
    call check(rw_solver_solve(solver))
    call check(rw_solver_get_x(solver, 3, x))
    call rw_solver_destroy(solver)
    call rw_certificate_destroy(certificate)
    call rw_problem_destroy(problem)
    print '(2(a, f8.5))', "spheres: a root at distance", norm2(x), ", promised within", radius
    if (norm2(x) > radius .or. radius > 0.053_dp) error stop 3
  end subroutine

  subroutine find_eigenpairs()
    integer, parameter :: n = 10
    real(dp) :: a(n, n), values(n), vectors(n, n), error
    integer :: i, j

    a = reshape([((merge(2, merge(-1, 0, abs(i - j) == 1), i == j), i = 1, n), j = 1, n)], [n, n])
    call check(rw_eigenpairs_compute(n, a, n, 0, values, vectors))
    error = maxval(abs(values - [(2 - 2*cos(j*acos(-1.0_dp)/(n + 1)), j = 1, n)]))
    error = max(error, maxval(abs(matmul(a, vectors) - vectors*spread(values, 1, n))))
    print '(a, es9.1)', "eigenpairs: largest error", error
    if (error > 1e-13_dp) error stop 4
  end subroutine

end program

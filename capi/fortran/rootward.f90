! rootward for Fortran 2008. Compile this file with your code, and link librootward.
!
!   rw_solve, rw_least_squares, rw_minimize    one call for a whole solve
!   rw_create_roots, rw_create_least_squares,  a solver to reuse, from Fortran subroutines
!   rw_create_minimization
!   every C function, under its own name       with default integers, Fortran strings and typed
!                                              handles; an absent optional argument is C's NULL
module rootward
  use, intrinsic :: iso_c_binding
  implicit none
  private

  public :: rw_solve, rw_least_squares, rw_minimize
  public :: rw_create_roots, rw_create_least_squares, rw_create_minimization, rw_solver_set_context
  public :: rw_create_solver

  ! A subroutine sets iflag to this where it is not defined at x, and below zero to stop the solve.
  integer, parameter, public :: ROOTWARD_UNDEFINED = 1000

  ! A problem's subroutines: rw_subroutines(...) or rw_context_subroutines(...).
  type, abstract, public :: rw_callbacks
  end type

  ! BEGIN GENERATED subroutine_forms (by capi/generate_bindings.py: do not edit)
  public :: rw_residual_subroutine
  public :: rw_jacobian_subroutine
  public :: rw_band_subroutine
  public :: rw_product_subroutine
  public :: rw_transposed_product_subroutine
  public :: rw_gram_subroutine
  public :: rw_preconditioner_setup_subroutine
  public :: rw_preconditioner_subroutine
  public :: rw_objective_subroutine
  public :: rw_gradient_subroutine
  public :: rw_hessian_subroutine
  public :: rw_hessian_product_subroutine
  public :: rw_third_derivative_subroutine
  abstract interface
    subroutine rw_residual_subroutine(m, n, x, f, iflag)
      import
      integer, intent(in) :: m, n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: f(m)
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_jacobian_subroutine(m, n, x, jac, iflag)
      import
      integer, intent(in) :: m, n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: jac(m, n)
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_band_subroutine(n, lower, upper, x, band, iflag)
      import
      integer, intent(in) :: n, lower, upper
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: band(lower + upper + 1, n)
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_product_subroutine(m, n, x, v, jv, iflag)
      import
      integer, intent(in) :: m, n
      real(c_double), intent(in) :: x(n), v(n)
      real(c_double), intent(out) :: jv(m)
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_transposed_product_subroutine(m, n, x, v, jtv, iflag)
      import
      integer, intent(in) :: m, n
      real(c_double), intent(in) :: x(n), v(m)
      real(c_double), intent(out) :: jtv(n)
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_gram_subroutine(m, n, x, gram, iflag)
      import
      integer, intent(in) :: m, n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: gram(min(m, n), min(m, n))
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_preconditioner_setup_subroutine(n, x, f, iflag)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n), f(n)
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_preconditioner_subroutine(n, rhs, solution, iflag)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: rhs(n)
      real(c_double), intent(out) :: solution(n)
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_objective_subroutine(n, x, value, iflag)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: value
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_gradient_subroutine(n, x, g, iflag)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: g(n)
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_hessian_subroutine(n, x, h, iflag)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: h(n, n)
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_hessian_product_subroutine(n, x, v, hv, iflag)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n), v(n)
      real(c_double), intent(out) :: hv(n)
      integer, intent(inout) :: iflag
    end subroutine
    subroutine rw_third_derivative_subroutine(n, x, v, tvv, iflag)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n), v(n)
      real(c_double), intent(out) :: tvv(n)
      integer, intent(inout) :: iflag
    end subroutine
  end interface
  type, extends(rw_callbacks), public :: rw_subroutines
    procedure(rw_residual_subroutine), pointer, nopass :: residual => null()
    procedure(rw_jacobian_subroutine), pointer, nopass :: jacobian => null()
    procedure(rw_band_subroutine), pointer, nopass :: band => null()
    procedure(rw_product_subroutine), pointer, nopass :: product => null()
    procedure(rw_transposed_product_subroutine), pointer, nopass :: transposed_product => null()
    procedure(rw_gram_subroutine), pointer, nopass :: gram => null()
    procedure(rw_preconditioner_setup_subroutine), pointer, nopass :: preconditioner_setup => null()
    procedure(rw_preconditioner_subroutine), pointer, nopass :: preconditioner => null()
    procedure(rw_objective_subroutine), pointer, nopass :: objective => null()
    procedure(rw_gradient_subroutine), pointer, nopass :: gradient => null()
    procedure(rw_hessian_subroutine), pointer, nopass :: hessian => null()
    procedure(rw_hessian_product_subroutine), pointer, nopass :: hessian_product => null()
    procedure(rw_third_derivative_subroutine), pointer, nopass :: third_derivative => null()
  end type
  public :: rw_residual_context_subroutine
  public :: rw_jacobian_context_subroutine
  public :: rw_band_context_subroutine
  public :: rw_product_context_subroutine
  public :: rw_transposed_product_context_subroutine
  public :: rw_gram_context_subroutine
  public :: rw_preconditioner_setup_context_subroutine
  public :: rw_preconditioner_context_subroutine
  public :: rw_objective_context_subroutine
  public :: rw_gradient_context_subroutine
  public :: rw_hessian_context_subroutine
  public :: rw_hessian_product_context_subroutine
  public :: rw_third_derivative_context_subroutine
  abstract interface
    subroutine rw_residual_context_subroutine(m, n, x, f, iflag, context)
      import
      integer, intent(in) :: m, n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: f(m)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_jacobian_context_subroutine(m, n, x, jac, iflag, context)
      import
      integer, intent(in) :: m, n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: jac(m, n)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_band_context_subroutine(n, lower, upper, x, band, iflag, context)
      import
      integer, intent(in) :: n, lower, upper
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: band(lower + upper + 1, n)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_product_context_subroutine(m, n, x, v, jv, iflag, context)
      import
      integer, intent(in) :: m, n
      real(c_double), intent(in) :: x(n), v(n)
      real(c_double), intent(out) :: jv(m)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_transposed_product_context_subroutine(m, n, x, v, jtv, iflag, context)
      import
      integer, intent(in) :: m, n
      real(c_double), intent(in) :: x(n), v(m)
      real(c_double), intent(out) :: jtv(n)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_gram_context_subroutine(m, n, x, gram, iflag, context)
      import
      integer, intent(in) :: m, n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: gram(min(m, n), min(m, n))
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_preconditioner_setup_context_subroutine(n, x, f, iflag, context)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n), f(n)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_preconditioner_context_subroutine(n, rhs, solution, iflag, context)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: rhs(n)
      real(c_double), intent(out) :: solution(n)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_objective_context_subroutine(n, x, value, iflag, context)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: value
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_gradient_context_subroutine(n, x, g, iflag, context)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: g(n)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_hessian_context_subroutine(n, x, h, iflag, context)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n)
      real(c_double), intent(out) :: h(n, n)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_hessian_product_context_subroutine(n, x, v, hv, iflag, context)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n), v(n)
      real(c_double), intent(out) :: hv(n)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
    subroutine rw_third_derivative_context_subroutine(n, x, v, tvv, iflag, context)
      import
      integer, intent(in) :: n
      real(c_double), intent(in) :: x(n), v(n)
      real(c_double), intent(out) :: tvv(n)
      integer, intent(inout) :: iflag
      class(*), intent(inout) :: context
    end subroutine
  end interface
  type, extends(rw_callbacks), public :: rw_context_subroutines
    procedure(rw_residual_context_subroutine), pointer, nopass :: residual => null()
    procedure(rw_jacobian_context_subroutine), pointer, nopass :: jacobian => null()
    procedure(rw_band_context_subroutine), pointer, nopass :: band => null()
    procedure(rw_product_context_subroutine), pointer, nopass :: product => null()
    procedure(rw_transposed_product_context_subroutine), pointer, nopass :: transposed_product => &
        null()
    procedure(rw_gram_context_subroutine), pointer, nopass :: gram => null()
    procedure(rw_preconditioner_setup_context_subroutine), pointer, nopass :: &
        preconditioner_setup => null()
    procedure(rw_preconditioner_context_subroutine), pointer, nopass :: preconditioner => null()
    procedure(rw_objective_context_subroutine), pointer, nopass :: objective => null()
    procedure(rw_gradient_context_subroutine), pointer, nopass :: gradient => null()
    procedure(rw_hessian_context_subroutine), pointer, nopass :: hessian => null()
    procedure(rw_hessian_product_context_subroutine), pointer, nopass :: hessian_product => null()
    procedure(rw_third_derivative_context_subroutine), pointer, nopass :: third_derivative => null()
  end type
  ! END GENERATED

  ! What C's user pointer points to, in a solver made from subroutines.
  type :: bridge
    type(rw_subroutines) :: plain
    type(rw_context_subroutines) :: contextual
    class(*), pointer :: context => null()
    logical :: no_context = .true.
  end type

  type :: rw_solver
    type(c_ptr) :: handle = c_null_ptr
    type(bridge), pointer, private :: to => null()
  end type

  ! Each takes either one subroutine, with its derivatives by keyword, or an rw_callbacks.
  interface rw_solve
    module procedure solve_subroutine, solve_callbacks
  end interface
  interface rw_least_squares
    module procedure least_squares_subroutine, least_squares_callbacks
  end interface
  interface rw_minimize
    module procedure minimize_subroutine, minimize_callbacks
  end interface

  interface
    pure function strlen(text) bind(c, name='strlen')
      import
      type(c_ptr), value :: text
      integer(c_size_t) :: strlen
    end function
  end interface

  ! BEGIN GENERATED declarations (by capi/generate_bindings.py: do not edit)
  integer, parameter, public :: ROOTWARD_OK = 0
  integer, parameter, public :: ROOTWARD_CONTINUE = 1
  integer, parameter, public :: ROOTWARD_NO_ROOT_FOUND = 2
  integer, parameter, public :: ROOTWARD_STALLED = 3
  integer, parameter, public :: ROOTWARD_LIMIT_REACHED = 4
  integer, parameter, public :: ROOTWARD_STOPPED = 5
  integer, parameter, public :: ROOTWARD_EVALUATION_FAILED = 6
  integer, parameter, public :: ROOTWARD_INVALID_ARGUMENT = -1
  integer, parameter, public :: ROOTWARD_UNSUPPORTED = -2
  integer, parameter, public :: ROOTWARD_OUT_OF_MEMORY = -3
  integer, parameter, public :: ROOTWARD_INTERNAL_ERROR = -4
  integer, parameter, public :: ROOTWARD_ROW_MAJOR = 101
  integer, parameter, public :: ROOTWARD_COL_MAJOR = 102
  integer, parameter, public :: ROOTWARD_OPTION_REAL = 0
  integer, parameter, public :: ROOTWARD_OPTION_INT = 1
  integer, parameter, public :: ROOTWARD_OPTION_STRING = 2
  integer, parameter, public :: ROOTWARD_STATE_MEASURES = 3
  integer, parameter, public :: ROOTWARD_STATE_COUNTS = 6
  integer, parameter, public :: ROOTWARD_MODEL_LIPSCHITZ = -1
  integer, parameter, public :: ROOTWARD_SPLIT_UNKNOWNS = 1
  integer, parameter, public :: ROOTWARD_SPLIT_RESIDUALS = 2
  integer, parameter, public :: ROOTWARD_SPLIT_BOTH = 3
  integer, parameter, public :: ROOTWARD_REDUCE_SUM = 0
  integer, parameter, public :: ROOTWARD_REDUCE_MAX = 1
  integer, parameter, public :: ROOTWARD_NORMALIZE_NONE = 0
  integer, parameter, public :: ROOTWARD_NORMALIZE_EXTRA_ROW = 1
  integer, parameter, public :: ROOTWARD_NORMALIZE_EACH_STEP = 2
  integer, parameter, public :: ROOTWARD_LEFT_END = 0
  integer, parameter, public :: ROOTWARD_RIGHT_END = 1
  integer, parameter, public :: ROOTWARD_GRID_INTERIOR = 0
  integer, parameter, public :: ROOTWARD_GRID_VERTICES = 1
  integer, parameter, public :: ROOTWARD_GRID_CELLS = 2
  integer, parameter, public :: ROOTWARD_GRID_PERIODIC = 3
  integer, parameter, public :: ROOTWARD_BIASES_NONE = 0
  integer, parameter, public :: ROOTWARD_BIASES_ALL = 1
  integer, parameter, public :: ROOTWARD_BIASES_HIDDEN = 2
  integer, parameter, public :: ROOTWARD_FIT_AUTOMATIC = 0
  integer, parameter, public :: ROOTWARD_FIT_INTERPOLATE = 1
  integer, parameter, public :: ROOTWARD_FIT_REGRESS = 2
  integer, parameter, public :: ROOTWARD_WHOLE_BOUNDARY = -1
  integer, parameter, public :: ROOTWARD_NEURONS_FOR_AUTO = 0
  integer, parameter, public :: ROOTWARD_NEURONS_FOR_TRAINING = -1
  public :: rw_problem
  type :: rw_problem
    type(c_ptr) :: handle = c_null_ptr
  end type
  public :: rw_solver
  public :: rw_relay
  type :: rw_relay
    type(c_ptr) :: handle = c_null_ptr
  end type
  public :: rw_certificate
  type :: rw_certificate
    type(c_ptr) :: handle = c_null_ptr
  end type
  public :: rw_knots
  type :: rw_knots
    type(c_ptr) :: handle = c_null_ptr
  end type
  public :: rw_transfer
  type :: rw_transfer
    type(c_ptr) :: handle = c_null_ptr
  end type
  public :: rw_network
  type :: rw_network
    type(c_ptr) :: handle = c_null_ptr
  end type
  public :: rw_pde
  type :: rw_pde
    type(c_ptr) :: handle = c_null_ptr
  end type
  public :: rw_residual_fn
  public :: rw_jacobian_fn
  public :: rw_objective_fn
  public :: rw_gradient_fn
  public :: rw_hessian_fn
  public :: rw_monitor_fn
  public :: rw_notify_fn
  public :: rw_reduce_fn
  public :: rw_curve_fn
  public :: rw_linear_operator_fn
  public :: rw_transfer_fn
  public :: rw_band_fn
  public :: rw_product_fn
  public :: rw_gram_fn
  public :: rw_preconditioner_setup_fn
  public :: rw_preconditioner_solve_fn
  public :: rw_action_fn
  public :: rw_pde_equation_fn
  public :: rw_pde_condition_fn
  public :: rw_pde_guess_fn
  public :: rw_version, rw_version_c
  public :: rw_status_name, rw_status_name_c
  public :: rw_last_error, rw_last_error_c
  public :: rw_problem_create_roots, rw_problem_create_roots_c
  public :: rw_problem_create_least_squares, rw_problem_create_least_squares_c
  public :: rw_problem_create_minimization, rw_problem_create_minimization_c
  public :: rw_problem_destroy, rw_problem_destroy_c
  public :: rw_problem_set_residual, rw_problem_set_residual_c
  public :: rw_problem_set_jacobian, rw_problem_set_jacobian_c
  public :: rw_problem_set_objective, rw_problem_set_objective_c
  public :: rw_problem_set_gradient, rw_problem_set_gradient_c
  public :: rw_problem_set_hessian, rw_problem_set_hessian_c
  public :: rw_solver_create, rw_solver_create_c
  public :: rw_solver_destroy, rw_solver_destroy_c
  public :: rw_solver_set_user, rw_solver_set_user_c
  public :: rw_solver_set_bounds, rw_solver_set_bounds_c
  public :: rw_solver_set_monitor, rw_solver_set_monitor_c
  public :: rw_solver_set_real, rw_solver_set_real_c
  public :: rw_solver_set_int, rw_solver_set_int_c
  public :: rw_solver_set_string, rw_solver_set_string_c
  public :: rw_solver_start, rw_solver_start_c
  public :: rw_solver_step, rw_solver_step_c
  public :: rw_solver_solve, rw_solver_solve_c
  public :: rw_solver_get_x, rw_solver_get_x_c
  public :: rw_solver_get_residual, rw_solver_get_residual_c
  public :: rw_solver_get_real, rw_solver_get_real_c
  public :: rw_solver_get_int, rw_solver_get_int_c
  public :: rw_solver_get_string, rw_solver_get_string_c
  public :: rw_monitor_print, rw_monitor_print_c
  public :: rw_option_count, rw_option_count_c
  public :: rw_option_describe, rw_option_describe_c
  public :: rw_batch_solve, rw_batch_solve_c
  public :: rw_batch_index, rw_batch_index_c
  public :: rw_solver_get_state, rw_solver_get_state_c
  public :: rw_relay_create, rw_relay_create_c
  public :: rw_relay_destroy, rw_relay_destroy_c
  public :: rw_relay_supply, rw_relay_supply_c
  public :: rw_relay_solve, rw_relay_solve_c
  public :: rw_problem_set_blocks, rw_problem_set_blocks_c
  public :: rw_solver_compute_block_radius, rw_solver_compute_block_radius_c
  public :: rw_certificate_create, rw_certificate_create_c
  public :: rw_certificate_destroy, rw_certificate_destroy_c
  public :: rw_certificate_get, rw_certificate_get_c
  public :: rw_certificate_get_rate, rw_certificate_get_rate_c
  public :: rw_certificate_bound_width, rw_certificate_bound_width_c
  public :: rw_problem_create_distributed_roots, rw_problem_create_distributed_roots_c
  public :: rw_problem_create_distributed_least_squares, &
        rw_problem_create_distributed_least_squares_c
  public :: rw_problem_get_layout, rw_problem_get_layout_c
  public :: rw_solver_agree, rw_solver_agree_c
  public :: rw_eigenpairs_compute, rw_eigenpairs_compute_c
  public :: rw_eigenpairs_create_problem, rw_eigenpairs_create_problem_c
  public :: rw_eigenpairs_extract, rw_eigenpairs_extract_c
  public :: rw_solver_set_weights, rw_solver_set_weights_c
  public :: rw_solver_compute_covariance, rw_solver_compute_covariance_c
  public :: rw_solver_check_derivatives, rw_solver_check_derivatives_c
  public :: rw_problem_set_groups, rw_problem_set_groups_c
  public :: rw_knots_create_fit, rw_knots_create_fit_c
  public :: rw_knots_create_approximation, rw_knots_create_approximation_c
  public :: rw_knots_create_equation, rw_knots_create_equation_c
  public :: rw_knots_destroy, rw_knots_destroy_c
  public :: rw_knots_set_diffusion, rw_knots_set_diffusion_c
  public :: rw_knots_set_reaction, rw_knots_set_reaction_c
  public :: rw_knots_set_end, rw_knots_set_end_c
  public :: rw_knots_set_pins, rw_knots_set_pins_c
  public :: rw_knots_create_problem, rw_knots_create_problem_c
  public :: rw_knots_create_adaptive_problem, rw_knots_create_adaptive_problem_c
  public :: rw_knots_start, rw_knots_start_c
  public :: rw_knots_get_spline, rw_knots_get_spline_c
  public :: rw_knots_evaluate, rw_knots_evaluate_c
  public :: rw_linear_solve, rw_linear_solve_c
  public :: rw_linear_create_problem, rw_linear_create_problem_c
  public :: rw_linear_create_operator_problem, rw_linear_create_operator_problem_c
  public :: rw_transfer_create_sparse, rw_transfer_create_sparse_c
  public :: rw_transfer_create_callbacks, rw_transfer_create_callbacks_c
  public :: rw_transfer_create_grid, rw_transfer_create_grid_c
  public :: rw_transfer_apply, rw_transfer_apply_c
  public :: rw_transfer_destroy, rw_transfer_destroy_c
  public :: rw_problem_add_level, rw_problem_add_level_c
  public :: rw_network_create, rw_network_create_c
  public :: rw_network_destroy, rw_network_destroy_c
  public :: rw_network_initialize, rw_network_initialize_c
  public :: rw_network_initialize_shallow, rw_network_initialize_shallow_c
  public :: rw_network_freeze, rw_network_freeze_c
  public :: rw_network_count_parameters, rw_network_count_parameters_c
  public :: rw_network_get_parameters, rw_network_get_parameters_c
  public :: rw_network_set_parameters, rw_network_set_parameters_c
  public :: rw_network_predict, rw_network_predict_c
  public :: rw_network_fit, rw_network_fit_c
  public :: rw_network_create_problem, rw_network_create_problem_c
  public :: rw_network_get_start, rw_network_get_start_c
  public :: rw_network_set_solution, rw_network_set_solution_c
  public :: rw_problem_set_band, rw_problem_set_band_c
  public :: rw_problem_set_jacobian_products, rw_problem_set_jacobian_products_c
  public :: rw_problem_set_gram, rw_problem_set_gram_c
  public :: rw_problem_set_preconditioner, rw_problem_set_preconditioner_c
  public :: rw_problem_set_hessian_product, rw_problem_set_hessian_product_c
  public :: rw_problem_set_third_derivative, rw_problem_set_third_derivative_c
  public :: rw_pde_create_box, rw_pde_create_box_c
  public :: rw_pde_create_points, rw_pde_create_points_c
  public :: rw_pde_destroy, rw_pde_destroy_c
  public :: rw_pde_add_boundary, rw_pde_add_boundary_c
  public :: rw_pde_set_validation_points, rw_pde_set_validation_points_c
  public :: rw_pde_add_condition, rw_pde_add_condition_c
  public :: rw_pde_set_guess, rw_pde_set_guess_c
  public :: rw_pde_set_activation, rw_pde_set_activation_c
  public :: rw_pde_create_problem, rw_pde_create_problem_c
  public :: rw_pde_get_sizes, rw_pde_get_sizes_c
  public :: rw_pde_start, rw_pde_start_c
  public :: rw_pde_evaluate, rw_pde_evaluate_c
  public :: rw_quadratic_create_problem, rw_quadratic_create_problem_c
  public :: rw_quadratic_compute_lipschitz, rw_quadratic_compute_lipschitz_c
  abstract interface
    function rw_residual_fn(m, n, x, f, user) bind(c)
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(inout) :: f(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_residual_fn
    end function
    function rw_jacobian_fn(m, n, x, jac, user) bind(c)
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(inout) :: jac(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_jacobian_fn
    end function
    function rw_objective_fn(n, x, value, user) bind(c)
      import
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(inout) :: value
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_objective_fn
    end function
    function rw_gradient_fn(n, x, gradient, user) bind(c)
      import
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(inout) :: gradient(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_gradient_fn
    end function
    function rw_hessian_fn(n, x, hessian, user) bind(c)
      import
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(inout) :: hessian(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_hessian_fn
    end function
    function rw_monitor_fn(solver, context) bind(c)
      import
      type(c_ptr), value :: solver
      type(c_ptr), value :: context
      integer(c_int32_t) :: rw_monitor_fn
    end function
    function rw_notify_fn(context) bind(c)
      import
      type(c_ptr), value :: context
      integer(c_int32_t) :: rw_notify_fn
    end function
    function rw_reduce_fn(count, values, operation, context) bind(c)
      import
      integer(c_int64_t), value :: count
      real(c_double), intent(inout) :: values(*)
      integer(c_int32_t), value :: operation
      type(c_ptr), value :: context
      integer(c_int32_t) :: rw_reduce_fn
    end function
    function rw_curve_fn(count, x, values, user) bind(c)
      import
      integer(c_int64_t), value :: count
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(inout) :: values(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_curve_fn
    end function
    function rw_linear_operator_fn(m, n, v, product, user) bind(c)
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: v(*)
      real(c_double), intent(inout) :: product(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_linear_operator_fn
    end function
    function rw_transfer_fn(rows, columns, v, product, context) bind(c)
      import
      integer(c_int64_t), value :: rows
      integer(c_int64_t), value :: columns
      real(c_double), intent(in) :: v(*)
      real(c_double), intent(inout) :: product(*)
      type(c_ptr), value :: context
      integer(c_int32_t) :: rw_transfer_fn
    end function
    function rw_band_fn(n, lower, upper, x, band, user) bind(c)
      import
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: lower
      integer(c_int64_t), value :: upper
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(inout) :: band(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_band_fn
    end function
    function rw_product_fn(m, n, x, v, product, user) bind(c)
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(in) :: v(*)
      real(c_double), intent(inout) :: product(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_product_fn
    end function
    function rw_gram_fn(m, n, x, gram, user) bind(c)
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(inout) :: gram(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_gram_fn
    end function
    function rw_preconditioner_setup_fn(n, x, f, user) bind(c)
      import
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(in) :: f(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_preconditioner_setup_fn
    end function
    function rw_preconditioner_solve_fn(n, rhs, solution, user) bind(c)
      import
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: rhs(*)
      real(c_double), intent(inout) :: solution(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_preconditioner_solve_fn
    end function
    function rw_action_fn(n, x, v, product, user) bind(c)
      import
      integer(c_int64_t), value :: n
      real(c_double), intent(in) :: x(*)
      real(c_double), intent(in) :: v(*)
      real(c_double), intent(inout) :: product(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_action_fn
    end function
    function rw_pde_equation_fn(count, dimension, z, u, du, d2u, residual, user) bind(c)
      import
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: dimension
      real(c_double), intent(in) :: z(*)
      real(c_double), intent(in) :: u(*)
      real(c_double), intent(in) :: du(*)
      real(c_double), intent(in) :: d2u(*)
      real(c_double), intent(inout) :: residual(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_pde_equation_fn
    end function
    function rw_pde_condition_fn(count, dimension, z, values, alpha, beta, user) bind(c)
      import
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: dimension
      real(c_double), intent(in) :: z(*)
      real(c_double), intent(inout) :: values(*)
      real(c_double), intent(inout) :: alpha(*)
      real(c_double), intent(inout) :: beta(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_pde_condition_fn
    end function
    function rw_pde_guess_fn(count, dimension, z, values, user) bind(c)
      import
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: dimension
      real(c_double), intent(in) :: z(*)
      real(c_double), intent(inout) :: values(*)
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_pde_guess_fn
    end function
  end interface
  interface
    pure function rw_version_c() bind(c, name='rw_version')
      import
      type(c_ptr) :: rw_version_c
    end function
    pure function rw_status_name_c(status) bind(c, name='rw_status_name')
      import
      integer(c_int32_t), value :: status
      type(c_ptr) :: rw_status_name_c
    end function
    pure function rw_last_error_c() bind(c, name='rw_last_error')
      import
      type(c_ptr) :: rw_last_error_c
    end function
    function rw_problem_create_roots_c(m, n, out) bind(c, name='rw_problem_create_roots')
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_problem_create_roots_c
    end function
    function rw_problem_create_least_squares_c(m, n, out) bind(c, &
        name='rw_problem_create_least_squares')
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_problem_create_least_squares_c
    end function
    function rw_problem_create_minimization_c(n, out) bind(c, name='rw_problem_create_minimization')
      import
      integer(c_int64_t), value :: n
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_problem_create_minimization_c
    end function
    subroutine rw_problem_destroy_c(problem) bind(c, name='rw_problem_destroy')
      import
      type(c_ptr), value :: problem
    end subroutine
    function rw_problem_set_residual_c(problem, rw_fn_residual) bind(c, &
        name='rw_problem_set_residual')
      import
      type(c_ptr), value :: problem
      type(c_funptr), value :: rw_fn_residual
      integer(c_int32_t) :: rw_problem_set_residual_c
    end function
    function rw_problem_set_jacobian_c(problem, rw_fn_jacobian, layout) bind(c, &
        name='rw_problem_set_jacobian')
      import
      type(c_ptr), value :: problem
      type(c_funptr), value :: rw_fn_jacobian
      integer(c_int32_t), value :: layout
      integer(c_int32_t) :: rw_problem_set_jacobian_c
    end function
    function rw_problem_set_objective_c(problem, rw_fn_objective) bind(c, &
        name='rw_problem_set_objective')
      import
      type(c_ptr), value :: problem
      type(c_funptr), value :: rw_fn_objective
      integer(c_int32_t) :: rw_problem_set_objective_c
    end function
    function rw_problem_set_gradient_c(problem, rw_fn_gradient) bind(c, &
        name='rw_problem_set_gradient')
      import
      type(c_ptr), value :: problem
      type(c_funptr), value :: rw_fn_gradient
      integer(c_int32_t) :: rw_problem_set_gradient_c
    end function
    function rw_problem_set_hessian_c(problem, rw_fn_hessian) bind(c, name='rw_problem_set_hessian')
      import
      type(c_ptr), value :: problem
      type(c_funptr), value :: rw_fn_hessian
      integer(c_int32_t) :: rw_problem_set_hessian_c
    end function
    function rw_solver_create_c(problem, method, out) bind(c, name='rw_solver_create')
      import
      type(c_ptr), value :: problem
      type(c_ptr), value :: method
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_solver_create_c
    end function
    subroutine rw_solver_destroy_c(solver) bind(c, name='rw_solver_destroy')
      import
      type(c_ptr), value :: solver
    end subroutine
    function rw_solver_set_user_c(solver, user) bind(c, name='rw_solver_set_user')
      import
      type(c_ptr), value :: solver
      type(c_ptr), value :: user
      integer(c_int32_t) :: rw_solver_set_user_c
    end function
    function rw_solver_set_bounds_c(solver, n, lower, upper) bind(c, name='rw_solver_set_bounds')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: n
      type(c_ptr), value :: lower
      type(c_ptr), value :: upper
      integer(c_int32_t) :: rw_solver_set_bounds_c
    end function
    function rw_solver_set_monitor_c(solver, rw_fn_monitor, context) bind(c, &
        name='rw_solver_set_monitor')
      import
      type(c_ptr), value :: solver
      type(c_funptr), value :: rw_fn_monitor
      type(c_ptr), value :: context
      integer(c_int32_t) :: rw_solver_set_monitor_c
    end function
    function rw_solver_set_real_c(solver, name, value) bind(c, name='rw_solver_set_real')
      import
      type(c_ptr), value :: solver
      type(c_ptr), value :: name
      real(c_double), value :: value
      integer(c_int32_t) :: rw_solver_set_real_c
    end function
    function rw_solver_set_int_c(solver, name, value) bind(c, name='rw_solver_set_int')
      import
      type(c_ptr), value :: solver
      type(c_ptr), value :: name
      integer(c_int64_t), value :: value
      integer(c_int32_t) :: rw_solver_set_int_c
    end function
    function rw_solver_set_string_c(solver, name, value) bind(c, name='rw_solver_set_string')
      import
      type(c_ptr), value :: solver
      type(c_ptr), value :: name
      type(c_ptr), value :: value
      integer(c_int32_t) :: rw_solver_set_string_c
    end function
    function rw_solver_start_c(solver, n, x0) bind(c, name='rw_solver_start')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: n
      type(c_ptr), value :: x0
      integer(c_int32_t) :: rw_solver_start_c
    end function
    function rw_solver_step_c(solver) bind(c, name='rw_solver_step')
      import
      type(c_ptr), value :: solver
      integer(c_int32_t) :: rw_solver_step_c
    end function
    function rw_solver_solve_c(solver) bind(c, name='rw_solver_solve')
      import
      type(c_ptr), value :: solver
      integer(c_int32_t) :: rw_solver_solve_c
    end function
    function rw_solver_get_x_c(solver, n, x) bind(c, name='rw_solver_get_x')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: n
      type(c_ptr), value :: x
      integer(c_int32_t) :: rw_solver_get_x_c
    end function
    function rw_solver_get_residual_c(solver, m, f) bind(c, name='rw_solver_get_residual')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: m
      type(c_ptr), value :: f
      integer(c_int32_t) :: rw_solver_get_residual_c
    end function
    function rw_solver_get_real_c(solver, name, value) bind(c, name='rw_solver_get_real')
      import
      type(c_ptr), value :: solver
      type(c_ptr), value :: name
      type(c_ptr), value :: value
      integer(c_int32_t) :: rw_solver_get_real_c
    end function
    function rw_solver_get_int_c(solver, name, value) bind(c, name='rw_solver_get_int')
      import
      type(c_ptr), value :: solver
      type(c_ptr), value :: name
      type(c_ptr), value :: value
      integer(c_int32_t) :: rw_solver_get_int_c
    end function
    function rw_solver_get_string_c(solver, name, value) bind(c, name='rw_solver_get_string')
      import
      type(c_ptr), value :: solver
      type(c_ptr), value :: name
      type(c_ptr), value :: value
      integer(c_int32_t) :: rw_solver_get_string_c
    end function
    function rw_monitor_print_c(solver, context) bind(c, name='rw_monitor_print')
      import
      type(c_ptr), value :: solver
      type(c_ptr), value :: context
      integer(c_int32_t) :: rw_monitor_print_c
    end function
    function rw_option_count_c() bind(c, name='rw_option_count')
      import
      integer(c_int64_t) :: rw_option_count_c
    end function
    function rw_option_describe_c(index, name, type, range, default_value, methods, help) bind(c, &
        name='rw_option_describe')
      import
      integer(c_int64_t), value :: index
      type(c_ptr), value :: name
      type(c_ptr), value :: type
      type(c_ptr), value :: range
      type(c_ptr), value :: default_value
      type(c_ptr), value :: methods
      type(c_ptr), value :: help
      integer(c_int32_t) :: rw_option_describe_c
    end function
    function rw_batch_solve_c(solver, count, n, x, threads, statuses, values, iterations, &
        standard_errors, data, stride) bind(c, name='rw_batch_solve')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: n
      type(c_ptr), value :: x
      integer(c_int32_t), value :: threads
      type(c_ptr), value :: statuses
      type(c_ptr), value :: values
      type(c_ptr), value :: iterations
      type(c_ptr), value :: standard_errors
      type(c_ptr), value :: data
      integer(c_int64_t), value :: stride
      integer(c_int32_t) :: rw_batch_solve_c
    end function
    function rw_batch_index_c() bind(c, name='rw_batch_index')
      import
      integer(c_int64_t) :: rw_batch_index_c
    end function
    function rw_solver_get_state_c(solver, size, state, counts, message) bind(c, &
        name='rw_solver_get_state')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: size
      type(c_ptr), value :: state
      type(c_ptr), value :: counts
      type(c_ptr), value :: message
      integer(c_int32_t) :: rw_solver_get_state_c
    end function
    function rw_relay_create_c(problem, m, n, x, f, jacobian, rw_fn_notify, residual_context, &
        jacobian_context, out) bind(c, name='rw_relay_create')
      import
      type(c_ptr), value :: problem
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      type(c_ptr), value :: x
      type(c_ptr), value :: f
      type(c_ptr), value :: jacobian
      type(c_funptr), value :: rw_fn_notify
      type(c_ptr), value :: residual_context
      type(c_ptr), value :: jacobian_context
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_relay_create_c
    end function
    subroutine rw_relay_destroy_c(relay) bind(c, name='rw_relay_destroy')
      import
      type(c_ptr), value :: relay
    end subroutine
    function rw_relay_supply_c(relay, count, points) bind(c, name='rw_relay_supply')
      import
      type(c_ptr), value :: relay
      integer(c_int64_t), value :: count
      type(c_ptr), value :: points
      integer(c_int32_t) :: rw_relay_supply_c
    end function
    function rw_relay_solve_c(relay, solver) bind(c, name='rw_relay_solve')
      import
      type(c_ptr), value :: relay
      type(c_ptr), value :: solver
      integer(c_int32_t) :: rw_relay_solve_c
    end function
    function rw_problem_set_blocks_c(problem, n, labels) bind(c, name='rw_problem_set_blocks')
      import
      type(c_ptr), value :: problem
      integer(c_int64_t), value :: n
      type(c_ptr), value :: labels
      integer(c_int32_t) :: rw_problem_set_blocks_c
    end function
    function rw_solver_compute_block_radius_c(solver, n, x, radius) bind(c, &
        name='rw_solver_compute_block_radius')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: n
      type(c_ptr), value :: x
      type(c_ptr), value :: radius
      integer(c_int32_t) :: rw_solver_compute_block_radius_c
    end function
    function rw_certificate_create_c(problem, user, n, x0, lipschitz, out) bind(c, &
        name='rw_certificate_create')
      import
      type(c_ptr), value :: problem
      type(c_ptr), value :: user
      integer(c_int64_t), value :: n
      type(c_ptr), value :: x0
      real(c_double), value :: lipschitz
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_certificate_create_c
    end function
    subroutine rw_certificate_destroy_c(certificate) bind(c, name='rw_certificate_destroy')
      import
      type(c_ptr), value :: certificate
    end subroutine
    function rw_certificate_get_c(certificate, name, value) bind(c, name='rw_certificate_get')
      import
      type(c_ptr), value :: certificate
      type(c_ptr), value :: name
      type(c_ptr), value :: value
      integer(c_int32_t) :: rw_certificate_get_c
    end function
    function rw_certificate_get_rate_c(certificate, step_size, value) bind(c, &
        name='rw_certificate_get_rate')
      import
      type(c_ptr), value :: certificate
      real(c_double), value :: step_size
      type(c_ptr), value :: value
      integer(c_int32_t) :: rw_certificate_get_rate_c
    end function
    function rw_certificate_bound_width_c(activation, leak, samples, input_count, inputs, layout, &
        delta, width, probability) bind(c, name='rw_certificate_bound_width')
      import
      type(c_ptr), value :: activation
      real(c_double), value :: leak
      integer(c_int64_t), value :: samples
      integer(c_int64_t), value :: input_count
      type(c_ptr), value :: inputs
      integer(c_int32_t), value :: layout
      real(c_double), value :: delta
      type(c_ptr), value :: width
      type(c_ptr), value :: probability
      integer(c_int32_t) :: rw_certificate_bound_width_c
    end function
    function rw_problem_create_distributed_roots_c(m, n, split, rank, ranks, rw_fn_reduce, &
        context, out) bind(c, name='rw_problem_create_distributed_roots')
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      integer(c_int32_t), value :: split
      integer(c_int32_t), value :: rank
      integer(c_int32_t), value :: ranks
      type(c_funptr), value :: rw_fn_reduce
      type(c_ptr), value :: context
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_problem_create_distributed_roots_c
    end function
    function rw_problem_create_distributed_least_squares_c(m, n, split, rank, ranks, &
        rw_fn_reduce, context, out) bind(c, name='rw_problem_create_distributed_least_squares')
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      integer(c_int32_t), value :: split
      integer(c_int32_t), value :: rank
      integer(c_int32_t), value :: ranks
      type(c_funptr), value :: rw_fn_reduce
      type(c_ptr), value :: context
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_problem_create_distributed_least_squares_c
    end function
    function rw_problem_get_layout_c(problem, global_m, global_n, row_offset, column_offset) &
        bind(c, name='rw_problem_get_layout')
      import
      type(c_ptr), value :: problem
      type(c_ptr), value :: global_m
      type(c_ptr), value :: global_n
      type(c_ptr), value :: row_offset
      type(c_ptr), value :: column_offset
      integer(c_int32_t) :: rw_problem_get_layout_c
    end function
    function rw_solver_agree_c(solver, status) bind(c, name='rw_solver_agree')
      import
      type(c_ptr), value :: solver
      integer(c_int32_t), value :: status
      integer(c_int32_t) :: rw_solver_agree_c
    end function
    function rw_eigenpairs_compute_c(order, matrix, count, seed, values, vectors) bind(c, &
        name='rw_eigenpairs_compute')
      import
      integer(c_int64_t), value :: order
      type(c_ptr), value :: matrix
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: seed
      type(c_ptr), value :: values
      type(c_ptr), value :: vectors
      integer(c_int32_t) :: rw_eigenpairs_compute_c
    end function
    function rw_eigenpairs_create_problem_c(order, matrix, normalization, known_count, &
        known_vectors, out) bind(c, name='rw_eigenpairs_create_problem')
      import
      integer(c_int64_t), value :: order
      type(c_ptr), value :: matrix
      integer(c_int32_t), value :: normalization
      integer(c_int64_t), value :: known_count
      type(c_ptr), value :: known_vectors
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_eigenpairs_create_problem_c
    end function
    function rw_eigenpairs_extract_c(problem, order, x, tolerance, vector) bind(c, &
        name='rw_eigenpairs_extract')
      import
      type(c_ptr), value :: problem
      integer(c_int64_t), value :: order
      type(c_ptr), value :: x
      real(c_double), value :: tolerance
      type(c_ptr), value :: vector
      integer(c_int32_t) :: rw_eigenpairs_extract_c
    end function
    function rw_solver_set_weights_c(solver, m, weights) bind(c, name='rw_solver_set_weights')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: m
      type(c_ptr), value :: weights
      integer(c_int32_t) :: rw_solver_set_weights_c
    end function
    function rw_solver_compute_covariance_c(solver, n, covariance, standard_errors, rank) bind(c, &
        name='rw_solver_compute_covariance')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: n
      type(c_ptr), value :: covariance
      type(c_ptr), value :: standard_errors
      type(c_ptr), value :: rank
      integer(c_int32_t) :: rw_solver_compute_covariance_c
    end function
    function rw_solver_check_derivatives_c(solver, n, x, error, row, column) bind(c, &
        name='rw_solver_check_derivatives')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: n
      type(c_ptr), value :: x
      type(c_ptr), value :: error
      type(c_ptr), value :: row
      type(c_ptr), value :: column
      integer(c_int32_t) :: rw_solver_check_derivatives_c
    end function
    function rw_problem_set_groups_c(problem, n, labels) bind(c, name='rw_problem_set_groups')
      import
      type(c_ptr), value :: problem
      integer(c_int64_t), value :: n
      type(c_ptr), value :: labels
      integer(c_int32_t) :: rw_problem_set_groups_c
    end function
    function rw_knots_create_fit_c(m, x, y, weights, out) bind(c, name='rw_knots_create_fit')
      import
      integer(c_int64_t), value :: m
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      type(c_ptr), value :: weights
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_knots_create_fit_c
    end function
    function rw_knots_create_approximation_c(rw_fn_u, rw_fn_weight, lower, upper, out) bind(c, &
        name='rw_knots_create_approximation')
      import
      type(c_funptr), value :: rw_fn_u
      type(c_funptr), value :: rw_fn_weight
      real(c_double), value :: lower
      real(c_double), value :: upper
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_knots_create_approximation_c
    end function
    function rw_knots_create_equation_c(rw_fn_f, lower, upper, out) bind(c, &
        name='rw_knots_create_equation')
      import
      type(c_funptr), value :: rw_fn_f
      real(c_double), value :: lower
      real(c_double), value :: upper
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_knots_create_equation_c
    end function
    subroutine rw_knots_destroy_c(model) bind(c, name='rw_knots_destroy')
      import
      type(c_ptr), value :: model
    end subroutine
    function rw_knots_set_diffusion_c(model, constant, rw_fn_a) bind(c, &
        name='rw_knots_set_diffusion')
      import
      type(c_ptr), value :: model
      real(c_double), value :: constant
      type(c_funptr), value :: rw_fn_a
      integer(c_int32_t) :: rw_knots_set_diffusion_c
    end function
    function rw_knots_set_reaction_c(model, constant, rw_fn_r) bind(c, name='rw_knots_set_reaction')
      import
      type(c_ptr), value :: model
      real(c_double), value :: constant
      type(c_funptr), value :: rw_fn_r
      integer(c_int32_t) :: rw_knots_set_reaction_c
    end function
    function rw_knots_set_end_c(model, side, alpha, beta, value) bind(c, name='rw_knots_set_end')
      import
      type(c_ptr), value :: model
      integer(c_int32_t), value :: side
      real(c_double), value :: alpha
      real(c_double), value :: beta
      real(c_double), value :: value
      integer(c_int32_t) :: rw_knots_set_end_c
    end function
    function rw_knots_set_pins_c(model, count, pins) bind(c, name='rw_knots_set_pins')
      import
      type(c_ptr), value :: model
      integer(c_int64_t), value :: count
      type(c_ptr), value :: pins
      integer(c_int32_t) :: rw_knots_set_pins_c
    end function
    function rw_knots_create_problem_c(model, knots, out) bind(c, name='rw_knots_create_problem')
      import
      type(c_ptr), value :: model
      integer(c_int64_t), value :: knots
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_knots_create_problem_c
    end function
    function rw_knots_create_adaptive_problem_c(model, tolerance, out) bind(c, &
        name='rw_knots_create_adaptive_problem')
      import
      type(c_ptr), value :: model
      real(c_double), value :: tolerance
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_knots_create_adaptive_problem_c
    end function
    function rw_knots_start_c(solver) bind(c, name='rw_knots_start')
      import
      type(c_ptr), value :: solver
      integer(c_int32_t) :: rw_knots_start_c
    end function
    function rw_knots_get_spline_c(solver, count, knots, values, relu_weights) bind(c, &
        name='rw_knots_get_spline')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: count
      type(c_ptr), value :: knots
      type(c_ptr), value :: values
      type(c_ptr), value :: relu_weights
      integer(c_int32_t) :: rw_knots_get_spline_c
    end function
    function rw_knots_evaluate_c(count, knots, values, points, x, y) bind(c, &
        name='rw_knots_evaluate')
      import
      integer(c_int64_t), value :: count
      type(c_ptr), value :: knots
      type(c_ptr), value :: values
      integer(c_int64_t), value :: points
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      integer(c_int32_t) :: rw_knots_evaluate_c
    end function
    function rw_linear_solve_c(m, n, a, layout, b, x) bind(c, name='rw_linear_solve')
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      type(c_ptr), value :: a
      integer(c_int32_t), value :: layout
      type(c_ptr), value :: b
      type(c_ptr), value :: x
      integer(c_int32_t) :: rw_linear_solve_c
    end function
    function rw_linear_create_problem_c(m, n, a, layout, b, out) bind(c, &
        name='rw_linear_create_problem')
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      type(c_ptr), value :: a
      integer(c_int32_t), value :: layout
      type(c_ptr), value :: b
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_linear_create_problem_c
    end function
    function rw_linear_create_operator_problem_c(m, n, rw_fn_apply, rw_fn_apply_transposed, &
        rw_fn_precondition, b, out) bind(c, name='rw_linear_create_operator_problem')
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      type(c_funptr), value :: rw_fn_apply
      type(c_funptr), value :: rw_fn_apply_transposed
      type(c_funptr), value :: rw_fn_precondition
      type(c_ptr), value :: b
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_linear_create_operator_problem_c
    end function
    function rw_transfer_create_sparse_c(rows, columns, count, row_indices, column_indices, &
        values, first_index, out) bind(c, name='rw_transfer_create_sparse')
      import
      integer(c_int64_t), value :: rows
      integer(c_int64_t), value :: columns
      integer(c_int64_t), value :: count
      type(c_ptr), value :: row_indices
      type(c_ptr), value :: column_indices
      type(c_ptr), value :: values
      integer(c_int32_t), value :: first_index
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_transfer_create_sparse_c
    end function
    function rw_transfer_create_callbacks_c(rows, columns, rw_fn_apply, rw_fn_apply_transposed, &
        context, out) bind(c, name='rw_transfer_create_callbacks')
      import
      integer(c_int64_t), value :: rows
      integer(c_int64_t), value :: columns
      type(c_funptr), value :: rw_fn_apply
      type(c_funptr), value :: rw_fn_apply_transposed
      type(c_ptr), value :: context
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_transfer_create_callbacks_c
    end function
    function rw_transfer_create_grid_c(axes, fine_sizes, coarse_sizes, points, layout, out) &
        bind(c, name='rw_transfer_create_grid')
      import
      integer(c_int64_t), value :: axes
      type(c_ptr), value :: fine_sizes
      type(c_ptr), value :: coarse_sizes
      integer(c_int32_t), value :: points
      integer(c_int32_t), value :: layout
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_transfer_create_grid_c
    end function
    function rw_transfer_apply_c(transfer, transposed, v_length, v, product_length, product) &
        bind(c, name='rw_transfer_apply')
      import
      type(c_ptr), value :: transfer
      integer(c_int32_t), value :: transposed
      integer(c_int64_t), value :: v_length
      type(c_ptr), value :: v
      integer(c_int64_t), value :: product_length
      type(c_ptr), value :: product
      integer(c_int32_t) :: rw_transfer_apply_c
    end function
    subroutine rw_transfer_destroy_c(transfer) bind(c, name='rw_transfer_destroy')
      import
      type(c_ptr), value :: transfer
    end subroutine
    function rw_problem_add_level_c(problem, coarse, prolongation, restriction) bind(c, &
        name='rw_problem_add_level')
      import
      type(c_ptr), value :: problem
      type(c_ptr), value :: coarse
      type(c_ptr), value :: prolongation
      type(c_ptr), value :: restriction
      integer(c_int32_t) :: rw_problem_add_level_c
    end function
    function rw_network_create_c(width_count, widths, activation, leak, biases, seed, out) &
        bind(c, name='rw_network_create')
      import
      integer(c_int64_t), value :: width_count
      type(c_ptr), value :: widths
      type(c_ptr), value :: activation
      real(c_double), value :: leak
      integer(c_int32_t), value :: biases
      integer(c_int64_t), value :: seed
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_network_create_c
    end function
    subroutine rw_network_destroy_c(network) bind(c, name='rw_network_destroy')
      import
      type(c_ptr), value :: network
    end subroutine
    function rw_network_initialize_c(network, seed) bind(c, name='rw_network_initialize')
      import
      type(c_ptr), value :: network
      integer(c_int64_t), value :: seed
      integer(c_int32_t) :: rw_network_initialize_c
    end function
    function rw_network_initialize_shallow_c(network, output_norm, seed) bind(c, &
        name='rw_network_initialize_shallow')
      import
      type(c_ptr), value :: network
      real(c_double), value :: output_norm
      integer(c_int64_t), value :: seed
      integer(c_int32_t) :: rw_network_initialize_shallow_c
    end function
    function rw_network_freeze_c(network, layer, frozen) bind(c, name='rw_network_freeze')
      import
      type(c_ptr), value :: network
      integer(c_int64_t), value :: layer
      integer(c_int32_t), value :: frozen
      integer(c_int32_t) :: rw_network_freeze_c
    end function
    function rw_network_count_parameters_c(network, parameters, unknowns) bind(c, &
        name='rw_network_count_parameters')
      import
      type(c_ptr), value :: network
      type(c_ptr), value :: parameters
      type(c_ptr), value :: unknowns
      integer(c_int32_t) :: rw_network_count_parameters_c
    end function
    function rw_network_get_parameters_c(network, count, parameters) bind(c, &
        name='rw_network_get_parameters')
      import
      type(c_ptr), value :: network
      integer(c_int64_t), value :: count
      type(c_ptr), value :: parameters
      integer(c_int32_t) :: rw_network_get_parameters_c
    end function
    function rw_network_set_parameters_c(network, count, parameters) bind(c, &
        name='rw_network_set_parameters')
      import
      type(c_ptr), value :: network
      integer(c_int64_t), value :: count
      type(c_ptr), value :: parameters
      integer(c_int32_t) :: rw_network_set_parameters_c
    end function
    function rw_network_predict_c(network, samples, input_count, inputs, output_count, outputs, &
        layout) bind(c, name='rw_network_predict')
      import
      type(c_ptr), value :: network
      integer(c_int64_t), value :: samples
      integer(c_int64_t), value :: input_count
      type(c_ptr), value :: inputs
      integer(c_int64_t), value :: output_count
      type(c_ptr), value :: outputs
      integer(c_int32_t), value :: layout
      integer(c_int32_t) :: rw_network_predict_c
    end function
    function rw_network_fit_c(network, samples, input_count, inputs, output_count, targets, &
        layout, weight_decay) bind(c, name='rw_network_fit')
      import
      type(c_ptr), value :: network
      integer(c_int64_t), value :: samples
      integer(c_int64_t), value :: input_count
      type(c_ptr), value :: inputs
      integer(c_int64_t), value :: output_count
      type(c_ptr), value :: targets
      integer(c_int32_t), value :: layout
      real(c_double), value :: weight_decay
      integer(c_int32_t) :: rw_network_fit_c
    end function
    function rw_network_create_problem_c(network, samples, input_count, inputs, output_count, &
        targets, layout, weight_decay, goal, standardize, out) bind(c, &
        name='rw_network_create_problem')
      import
      type(c_ptr), value :: network
      integer(c_int64_t), value :: samples
      integer(c_int64_t), value :: input_count
      type(c_ptr), value :: inputs
      integer(c_int64_t), value :: output_count
      type(c_ptr), value :: targets
      integer(c_int32_t), value :: layout
      real(c_double), value :: weight_decay
      integer(c_int32_t), value :: goal
      integer(c_int32_t), value :: standardize
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_network_create_problem_c
    end function
    function rw_network_get_start_c(problem, n, x0) bind(c, name='rw_network_get_start')
      import
      type(c_ptr), value :: problem
      integer(c_int64_t), value :: n
      type(c_ptr), value :: x0
      integer(c_int32_t) :: rw_network_get_start_c
    end function
    function rw_network_set_solution_c(network, problem, n, x) bind(c, &
        name='rw_network_set_solution')
      import
      type(c_ptr), value :: network
      type(c_ptr), value :: problem
      integer(c_int64_t), value :: n
      type(c_ptr), value :: x
      integer(c_int32_t) :: rw_network_set_solution_c
    end function
    function rw_problem_set_band_c(problem, lower, upper, rw_fn_band) bind(c, &
        name='rw_problem_set_band')
      import
      type(c_ptr), value :: problem
      integer(c_int64_t), value :: lower
      integer(c_int64_t), value :: upper
      type(c_funptr), value :: rw_fn_band
      integer(c_int32_t) :: rw_problem_set_band_c
    end function
    function rw_problem_set_jacobian_products_c(problem, rw_fn_apply, rw_fn_apply_transposed) &
        bind(c, name='rw_problem_set_jacobian_products')
      import
      type(c_ptr), value :: problem
      type(c_funptr), value :: rw_fn_apply
      type(c_funptr), value :: rw_fn_apply_transposed
      integer(c_int32_t) :: rw_problem_set_jacobian_products_c
    end function
    function rw_problem_set_gram_c(problem, rw_fn_gram) bind(c, name='rw_problem_set_gram')
      import
      type(c_ptr), value :: problem
      type(c_funptr), value :: rw_fn_gram
      integer(c_int32_t) :: rw_problem_set_gram_c
    end function
    function rw_problem_set_preconditioner_c(problem, rw_fn_setup, rw_fn_solve) bind(c, &
        name='rw_problem_set_preconditioner')
      import
      type(c_ptr), value :: problem
      type(c_funptr), value :: rw_fn_setup
      type(c_funptr), value :: rw_fn_solve
      integer(c_int32_t) :: rw_problem_set_preconditioner_c
    end function
    function rw_problem_set_hessian_product_c(problem, rw_fn_hessian_product) bind(c, &
        name='rw_problem_set_hessian_product')
      import
      type(c_ptr), value :: problem
      type(c_funptr), value :: rw_fn_hessian_product
      integer(c_int32_t) :: rw_problem_set_hessian_product_c
    end function
    function rw_problem_set_third_derivative_c(problem, rw_fn_third_derivative) bind(c, &
        name='rw_problem_set_third_derivative')
      import
      type(c_ptr), value :: problem
      type(c_funptr), value :: rw_fn_third_derivative
      integer(c_int32_t) :: rw_problem_set_third_derivative_c
    end function
    function rw_pde_create_box_c(dimension, lower, upper, rw_fn_equation, out) bind(c, &
        name='rw_pde_create_box')
      import
      integer(c_int64_t), value :: dimension
      type(c_ptr), value :: lower
      type(c_ptr), value :: upper
      type(c_funptr), value :: rw_fn_equation
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_pde_create_box_c
    end function
    function rw_pde_create_points_c(count, dimension, z, rw_fn_equation, out) bind(c, &
        name='rw_pde_create_points')
      import
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: dimension
      type(c_ptr), value :: z
      type(c_funptr), value :: rw_fn_equation
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_pde_create_points_c
    end function
    subroutine rw_pde_destroy_c(pde) bind(c, name='rw_pde_destroy')
      import
      type(c_ptr), value :: pde
    end subroutine
    function rw_pde_add_boundary_c(pde, count, dimension, z, normals) bind(c, &
        name='rw_pde_add_boundary')
      import
      type(c_ptr), value :: pde
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: dimension
      type(c_ptr), value :: z
      type(c_ptr), value :: normals
      integer(c_int32_t) :: rw_pde_add_boundary_c
    end function
    function rw_pde_set_validation_points_c(pde, count, dimension, z) bind(c, &
        name='rw_pde_set_validation_points')
      import
      type(c_ptr), value :: pde
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: dimension
      type(c_ptr), value :: z
      integer(c_int32_t) :: rw_pde_set_validation_points_c
    end function
    function rw_pde_add_condition_c(pde, part, rw_fn_condition) bind(c, name='rw_pde_add_condition')
      import
      type(c_ptr), value :: pde
      integer(c_int64_t), value :: part
      type(c_funptr), value :: rw_fn_condition
      integer(c_int32_t) :: rw_pde_add_condition_c
    end function
    function rw_pde_set_guess_c(pde, rw_fn_guess) bind(c, name='rw_pde_set_guess')
      import
      type(c_ptr), value :: pde
      type(c_funptr), value :: rw_fn_guess
      integer(c_int32_t) :: rw_pde_set_guess_c
    end function
    function rw_pde_set_activation_c(pde, activation) bind(c, name='rw_pde_set_activation')
      import
      type(c_ptr), value :: pde
      type(c_ptr), value :: activation
      integer(c_int32_t) :: rw_pde_set_activation_c
    end function
    function rw_pde_create_problem_c(pde, neurons, out) bind(c, name='rw_pde_create_problem')
      import
      type(c_ptr), value :: pde
      integer(c_int64_t), value :: neurons
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_pde_create_problem_c
    end function
    function rw_pde_get_sizes_c(problem, m, n) bind(c, name='rw_pde_get_sizes')
      import
      type(c_ptr), value :: problem
      type(c_ptr), value :: m
      type(c_ptr), value :: n
      integer(c_int32_t) :: rw_pde_get_sizes_c
    end function
    function rw_pde_start_c(solver) bind(c, name='rw_pde_start')
      import
      type(c_ptr), value :: solver
      integer(c_int32_t) :: rw_pde_start_c
    end function
    function rw_pde_evaluate_c(problem, n, x, count, dimension, z, u, du, d2u) bind(c, &
        name='rw_pde_evaluate')
      import
      type(c_ptr), value :: problem
      integer(c_int64_t), value :: n
      type(c_ptr), value :: x
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: dimension
      type(c_ptr), value :: z
      type(c_ptr), value :: u
      type(c_ptr), value :: du
      type(c_ptr), value :: d2u
      integer(c_int32_t) :: rw_pde_evaluate_c
    end function
    function rw_quadratic_create_problem_c(m, n, a, b, c, layout, out) bind(c, &
        name='rw_quadratic_create_problem')
      import
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      type(c_ptr), value :: a
      type(c_ptr), value :: b
      type(c_ptr), value :: c
      integer(c_int32_t), value :: layout
      type(c_ptr), value :: out
      integer(c_int32_t) :: rw_quadratic_create_problem_c
    end function
    function rw_quadratic_compute_lipschitz_c(problem, value) bind(c, &
        name='rw_quadratic_compute_lipschitz')
      import
      type(c_ptr), value :: problem
      type(c_ptr), value :: value
      integer(c_int32_t) :: rw_quadratic_compute_lipschitz_c
    end function
  end interface
  ! END GENERATED

contains

  ! m equations in n unknowns. bandwidths is [lower, upper].
  integer function rw_create_roots(solver, m, n, callbacks, method, bandwidths, matrix_free) &
      result(status)
    type(rw_solver), intent(out) :: solver
    integer, intent(in) :: m, n
    class(rw_callbacks), intent(in) :: callbacks
    character(*), intent(in), optional :: method
    integer, intent(in), optional :: bandwidths(2)
    logical, intent(in), optional :: matrix_free
    type(rw_problem) :: problem
    status = rw_problem_create_roots(m, n, problem)
    call create_solver(solver, problem, status, callbacks, method, bandwidths, matrix_free)
  end function

  integer function rw_create_least_squares(solver, m, n, callbacks, method, bandwidths) &
      result(status)
    type(rw_solver), intent(out) :: solver
    integer, intent(in) :: m, n
    class(rw_callbacks), intent(in) :: callbacks
    character(*), intent(in), optional :: method
    integer, intent(in), optional :: bandwidths(2)
    type(rw_problem) :: problem
    status = rw_problem_create_least_squares(m, n, problem)
    call create_solver(solver, problem, status, callbacks, method, bandwidths)
  end function

  ! blocks holds a block number for each variable.
  integer function rw_create_minimization(solver, n, callbacks, method, blocks) result(status)
    type(rw_solver), intent(out) :: solver
    integer, intent(in) :: n
    class(rw_callbacks), intent(in) :: callbacks
    character(*), intent(in), optional :: method
    integer, intent(in), optional :: blocks(:)
    type(rw_problem) :: problem
    status = rw_problem_create_minimization(n, problem)
    if (status == ROOTWARD_OK .and. present(blocks)) then
      status = rw_problem_set_blocks(problem, size(blocks), blocks)
    end if
    call create_solver(solver, problem, status, callbacks, method)
  end function

  ! For a problem made by another call, such as a distributed one. It consumes the problem.
  integer function rw_create_solver(solver, problem, callbacks, method, matrix_free) result(status)
    type(rw_solver), intent(out) :: solver
    type(rw_problem), intent(inout) :: problem
    class(rw_callbacks), intent(in) :: callbacks
    character(*), intent(in), optional :: method
    logical, intent(in), optional :: matrix_free
    status = ROOTWARD_OK
    call create_solver(solver, problem, status, callbacks, method, matrix_free=matrix_free)
  end function

  ! data is for bind(c) callbacks. Subroutines find their instance by rw_batch_index(), from 0.
  recursive integer function rw_batch_solve(solver, count, n, x, threads, statuses, values, &
      iterations, standard_errors, data, stride) result(status)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: count, n
    real(c_double), intent(inout), target :: x(n, count)
    integer, intent(in), optional :: threads, stride
    integer, intent(out), optional :: statuses(count), iterations(count)
    real(c_double), intent(inout), optional, target :: values(count), standard_errors(n, count)
    type(c_ptr), intent(in), optional :: data
    integer(c_int32_t), allocatable, target :: codes(:)
    integer(c_int64_t), allocatable, target :: steps(:)
    type(c_ptr) :: x_p, values_p, errors_p, data_p
    integer :: team, bytes
    allocate(codes(max(count, 1)), source=0_c_int32_t)
    allocate(steps(max(count, 1)), source=0_c_int64_t)
    x_p = c_null_ptr
    values_p = c_null_ptr
    errors_p = c_null_ptr
    data_p = c_null_ptr
    team = 0
    bytes = 0
    if (count > 0 .and. n > 0) then
      x_p = c_loc(x)
      if (present(values)) values_p = c_loc(values)
      if (present(standard_errors)) errors_p = c_loc(standard_errors)
    end if
    if (present(data) .and. .not. associated(solver%to)) data_p = data
    if (present(threads)) team = threads
    if (present(stride)) bytes = stride
    status = rw_batch_solve_c(solver%handle, int(count, c_int64_t), int(n, c_int64_t), x_p, &
        int(team, c_int32_t), c_loc(codes), values_p, c_loc(steps), errors_p, data_p, &
        int(bytes, c_int64_t))
    if (present(statuses)) statuses = int(codes(:count))
    if (present(iterations)) iterations = narrowed(steps(:count))
  end function

  ! The last argument of rw_context_subroutines. It is not copied, so it must be a target.
  subroutine rw_solver_set_context(solver, context)
    type(rw_solver), intent(in) :: solver
    class(*), intent(inout), target :: context
    if (associated(solver%to)) solver%to%context => context
  end subroutine

  ! For bind(c) callbacks. A solver made from subroutines has none, and keeps its own pointer.
  integer function rw_solver_set_user(solver, user) result(status)
    type(rw_solver), intent(in) :: solver
    type(c_ptr), intent(in), optional :: user
    type(c_ptr) :: address
    address = c_null_ptr
    if (present(user)) address = user
    if (associated(solver%to)) address = c_loc(solver%to)
    status = rw_solver_set_user_c(solver%handle, address)
  end function

  subroutine rw_solver_destroy(solver)
    type(rw_solver), intent(inout) :: solver
    call rw_solver_destroy_c(solver%handle)
    solver%handle = c_null_ptr
    if (associated(solver%to)) deallocate(solver%to)
  end subroutine

  ! x is the start, and then the best point. m is size(x) unless given.
  recursive integer function solve_callbacks(callbacks, x, context, m, lower, upper, method, &
      bandwidths, matrix_free, tolerance) result(status)
    class(rw_callbacks), intent(in) :: callbacks
    real(c_double), intent(inout) :: x(:)
    class(*), intent(inout), optional, target :: context
    integer, intent(in), optional :: m, bandwidths(2)
    real(c_double), intent(in), optional :: lower(:), upper(:), tolerance
    character(*), intent(in), optional :: method
    logical, intent(in), optional :: matrix_free
    type(rw_solver) :: solver
    integer :: equations
    equations = size(x)
    if (present(m)) equations = m
    status = rw_create_roots(solver, equations, size(x), callbacks, method, bandwidths, matrix_free)
    if (status == ROOTWARD_OK .and. present(tolerance)) then
      status = rw_solver_set_real(solver, 'residual_tolerance', tolerance)
    end if
    call run(solver, status, x, context, lower, upper)
    call rw_solver_destroy(solver)
  end function

  recursive integer function solve_subroutine(residual, x, jacobian, m, lower, upper, method, &
      bandwidths, matrix_free, tolerance) result(status)
    procedure(rw_residual_subroutine) :: residual
    real(c_double), intent(inout) :: x(:)
    procedure(rw_jacobian_subroutine), optional :: jacobian
    integer, intent(in), optional :: m, bandwidths(2)
    real(c_double), intent(in), optional :: lower(:), upper(:), tolerance
    character(*), intent(in), optional :: method
    logical, intent(in), optional :: matrix_free
    status = solve_callbacks(equations_of(residual, jacobian), x, m=m, lower=lower, upper=upper, &
        method=method, bandwidths=bandwidths, matrix_free=matrix_free, tolerance=tolerance)
  end function

  ! standard_errors, covariance and rank are set only on success.
  recursive integer function least_squares_callbacks(callbacks, m, x, context, weights, loss, &
      loss_scale, lower, upper, method, standard_errors, covariance, rank) result(status)
    class(rw_callbacks), intent(in) :: callbacks
    integer, intent(in) :: m
    real(c_double), intent(inout) :: x(:)
    class(*), intent(inout), optional, target :: context
    real(c_double), intent(in), optional :: weights(:), loss_scale, lower(:), upper(:)
    character(*), intent(in), optional :: loss, method
    real(c_double), intent(inout), optional :: standard_errors(:), covariance(:, :)
    integer, intent(inout), optional :: rank
    type(rw_solver) :: solver
    integer :: n
    status = rw_create_least_squares(solver, m, size(x), callbacks, method)
    if (status == ROOTWARD_OK .and. present(weights)) then
      status = rw_solver_set_weights(solver, size(weights), weights)
    end if
    if (status == ROOTWARD_OK .and. present(loss)) then
      status = rw_solver_set_string(solver, 'loss', loss)
    end if
    if (status == ROOTWARD_OK .and. present(loss_scale)) then
      status = rw_solver_set_real(solver, 'loss_scale', loss_scale)
    end if
    call run(solver, status, x, context, lower, upper)
    if (status == ROOTWARD_OK .and. &
        (present(standard_errors) .or. present(covariance) .or. present(rank))) then
      n = size(x)
      if (present(standard_errors)) n = any_misfit(size(x), [n, size(standard_errors)])
      if (present(covariance)) n = any_misfit(size(x), [n, shape(covariance)])
      status = rw_solver_compute_covariance(solver, n, covariance, standard_errors, rank)
    end if
    call rw_solver_destroy(solver)
  end function

  recursive integer function least_squares_subroutine(residual, m, x, jacobian, weights, loss, &
      loss_scale, lower, upper, method, standard_errors, covariance, rank) result(status)
    procedure(rw_residual_subroutine) :: residual
    integer, intent(in) :: m
    real(c_double), intent(inout) :: x(:)
    procedure(rw_jacobian_subroutine), optional :: jacobian
    real(c_double), intent(in), optional :: weights(:), loss_scale, lower(:), upper(:)
    character(*), intent(in), optional :: loss, method
    real(c_double), intent(inout), optional :: standard_errors(:), covariance(:, :)
    integer, intent(inout), optional :: rank
    status = least_squares_callbacks(equations_of(residual, jacobian), m, x, weights=weights, &
        loss=loss, loss_scale=loss_scale, lower=lower, upper=upper, method=method, &
        standard_errors=standard_errors, covariance=covariance, rank=rank)
  end function

  recursive integer function minimize_callbacks(callbacks, x, context, lower, upper, method) &
      result(status)
    class(rw_callbacks), intent(in) :: callbacks
    real(c_double), intent(inout) :: x(:)
    class(*), intent(inout), optional, target :: context
    real(c_double), intent(in), optional :: lower(:), upper(:)
    character(*), intent(in), optional :: method
    type(rw_solver) :: solver
    status = rw_create_minimization(solver, size(x), callbacks, method)
    call run(solver, status, x, context, lower, upper)
    call rw_solver_destroy(solver)
  end function

  recursive integer function minimize_subroutine(objective, x, gradient, hessian, lower, upper, &
      method) result(status)
    procedure(rw_objective_subroutine) :: objective
    real(c_double), intent(inout) :: x(:)
    procedure(rw_gradient_subroutine), optional :: gradient
    procedure(rw_hessian_subroutine), optional :: hessian
    real(c_double), intent(in), optional :: lower(:), upper(:)
    character(*), intent(in), optional :: method
    type(rw_subroutines) :: callbacks
    callbacks%objective => objective
    if (present(gradient)) callbacks%gradient => gradient
    if (present(hessian)) callbacks%hessian => hessian
    status = minimize_callbacks(callbacks, x, lower=lower, upper=upper, method=method)
  end function

  type(rw_subroutines) function equations_of(residual, jacobian) result(callbacks)
    procedure(rw_residual_subroutine) :: residual
    procedure(rw_jacobian_subroutine), optional :: jacobian
    callbacks%residual => residual
    if (present(jacobian)) callbacks%jacobian => jacobian
  end function

  ! Solves from x, unless status already tells of a failure.
  recursive subroutine run(solver, status, x, context, lower, upper)
    type(rw_solver), intent(in) :: solver
    integer, intent(inout) :: status
    real(c_double), intent(inout) :: x(:)
    class(*), intent(inout), optional, target :: context
    real(c_double), intent(in), optional :: lower(:), upper(:)
    integer :: n
    if (status /= ROOTWARD_OK) return
    if (present(context)) call rw_solver_set_context(solver, context)
    if (present(lower) .or. present(upper)) then
      n = size(x)
      if (present(lower)) n = any_misfit(size(x), [n, size(lower)])
      if (present(upper)) n = any_misfit(size(x), [n, size(upper)])
      status = rw_solver_set_bounds(solver, n, lower, upper)
    end if
    if (status == ROOTWARD_OK) status = rw_solver_start(solver, size(x), x)
    if (status /= ROOTWARD_OK) return
    status = rw_solver_solve(solver)
    if (status < 0) return
    if (rw_solver_get_x(solver, size(x), x) /= ROOTWARD_OK) status = ROOTWARD_INTERNAL_ERROR
  end subroutine

  ! A length other than n if there is one, so that C refuses it by name.
  pure integer function any_misfit(n, lengths)
    integer, intent(in) :: n, lengths(:)
    any_misfit = n
    if (any(lengths /= n)) any_misfit = maxval(lengths, mask=lengths /= n)
  end function

  ! Consumes the problem, whose callbacks work only with this solver's user pointer.
  subroutine create_solver(solver, problem, status, callbacks, method, bandwidths, matrix_free)
    type(rw_solver), intent(out) :: solver
    type(rw_problem), intent(inout) :: problem
    integer, intent(inout) :: status
    class(rw_callbacks), intent(in) :: callbacks
    character(*), intent(in), optional :: method
    integer, intent(in), optional :: bandwidths(2)
    logical, intent(in), optional :: matrix_free
    type(bridge) :: to
    select type (callbacks)
    class is (rw_subroutines)
      to%plain = callbacks
    class is (rw_context_subroutines)
      to%contextual = callbacks
    end select
    call set_operators(problem%handle, status, to, bandwidths, matrix_free)
    call set_callbacks(problem%handle, status, to)
    if (status == ROOTWARD_OK) status = rw_solver_create(problem, method, solver)
    call rw_problem_destroy(problem)
    if (status /= ROOTWARD_OK) return
    allocate(solver%to, source=to)
    solver%to%context => solver%to%no_context
    status = rw_solver_set_user(solver)
  end subroutine

  subroutine set_callbacks(problem, status, to)
    type(c_ptr), intent(in) :: problem
    integer, intent(inout) :: status
    type(bridge), intent(in) :: to
    call set(rw_problem_set_residual_c, residual_pointer(to))
    call set(rw_problem_set_gram_c, gram_pointer(to))
    call set(rw_problem_set_objective_c, objective_pointer(to))
    call set(rw_problem_set_gradient_c, gradient_pointer(to))
    call set(rw_problem_set_hessian_c, hessian_pointer(to))
    call set(rw_problem_set_hessian_product_c, hessian_product_pointer(to))
    call set(rw_problem_set_third_derivative_c, third_derivative_pointer(to))
    if (status == ROOTWARD_OK .and. c_associated(jacobian_pointer(to))) then
      status = rw_problem_set_jacobian_c(problem, jacobian_pointer(to), &
          int(ROOTWARD_COL_MAJOR, c_int32_t))
    end if
  contains
    subroutine set(setter, callback)
      procedure(rw_problem_set_residual_c) :: setter
      type(c_funptr), intent(in) :: callback
      if (status == ROOTWARD_OK .and. c_associated(callback)) status = setter(problem, callback)
    end subroutine
  end subroutine

  subroutine set_operators(problem, status, to, bandwidths, matrix_free)
    type(c_ptr), intent(in) :: problem
    integer, intent(inout) :: status
    type(bridge), intent(in) :: to
    integer, intent(in), optional :: bandwidths(2)
    logical, intent(in), optional :: matrix_free
    integer(c_int64_t) :: widths(2)
    logical :: has_products, has_preconditioner
    widths = -1 ! Refused, for a band subroutine that comes without its bandwidths.
    if (present(bandwidths)) widths = bandwidths
    if (status == ROOTWARD_OK .and. (present(bandwidths) .or. c_associated(band_pointer(to)))) then
      status = rw_problem_set_band_c(problem, widths(1), widths(2), band_pointer(to))
    end if
    has_preconditioner = c_associated(preconditioner_pointer(to)) .or. &
        c_associated(preconditioner_setup_pointer(to))
    has_products = c_associated(product_pointer(to)) .or. &
        c_associated(transposed_product_pointer(to)) .or. has_preconditioner
    if (present(matrix_free)) has_products = has_products .or. matrix_free
    if (status == ROOTWARD_OK .and. has_products) then
      status = rw_problem_set_jacobian_products_c(problem, product_pointer(to), &
          transposed_product_pointer(to))
    end if
    if (status == ROOTWARD_OK .and. has_preconditioner) then
      status = rw_problem_set_preconditioner_c(problem, preconditioner_setup_pointer(to), &
          preconditioner_pointer(to))
    end if
  end subroutine

  pure integer(c_int32_t) function return_code(iflag)
    integer, intent(in) :: iflag
    return_code = 0
    if (iflag == ROOTWARD_UNDEFINED) return_code = 1
    if (iflag < 0) return_code = -1
  end function

  pure integer function c_text_length(text)
    type(c_ptr), intent(in) :: text
    c_text_length = 0
    if (c_associated(text)) c_text_length = int(strlen(text))
  end function

  function from_c_text(text) result(string)
    type(c_ptr), intent(in) :: text
    character(c_text_length(text)) :: string
    character(kind=c_char), pointer :: letters(:)
    if (len(string) == 0) return
    call c_f_pointer(text, letters, [len(string)])
    string = transfer(letters, string)
  end function

  subroutine to_c_text(string, text)
    character(*), intent(in) :: string
    character(kind=c_char), allocatable, intent(out) :: text(:)
    integer :: i
    allocate(text(len_trim(string) + 1))
    do i = 1, size(text) - 1
      text(i) = string(i:i)
    end do
    text(size(text)) = c_null_char
  end subroutine

  ! Saturates, so that "no limit" stays a large number.
  elemental integer function narrowed(wide)
    integer(c_int64_t), intent(in) :: wide
    integer(c_int64_t), parameter :: largest = huge(0)
    narrowed = int(max(-largest, min(wide, largest)))
  end function

  ! BEGIN GENERATED bridges (by capi/generate_bindings.py: do not edit)
  recursive function residual_bridge(m, n, x, f, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: m, n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: f(m)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 1
    if (associated(to%plain%residual)) then
      call to%plain%residual(int(m), int(n), x, f, iflag)
    else
      call to%contextual%residual(int(m), int(n), x, f, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function residual_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%residual) .or. associated(to%contextual%residual)) then
      address = c_funloc(residual_bridge)
    end if
  end function
  recursive function jacobian_bridge(m, n, x, jac, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: m, n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: jac(m, n)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%jacobian)) then
      call to%plain%jacobian(int(m), int(n), x, jac, iflag)
    else
      call to%contextual%jacobian(int(m), int(n), x, jac, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function jacobian_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%jacobian) .or. associated(to%contextual%jacobian)) then
      address = c_funloc(jacobian_bridge)
    end if
  end function
  recursive function band_bridge(n, lower, upper, x, band, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: n, lower, upper
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: band(lower + upper + 1, n)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%band)) then
      call to%plain%band(int(n), int(lower), int(upper), x, band, iflag)
    else
      call to%contextual%band(int(n), int(lower), int(upper), x, band, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function band_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%band) .or. associated(to%contextual%band)) then
      address = c_funloc(band_bridge)
    end if
  end function
  recursive function product_bridge(m, n, x, v, jv, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: m, n
    real(c_double), intent(in) :: x(n), v(n)
    real(c_double), intent(inout) :: jv(m)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%product)) then
      call to%plain%product(int(m), int(n), x, v, jv, iflag)
    else
      call to%contextual%product(int(m), int(n), x, v, jv, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function product_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%product) .or. associated(to%contextual%product)) then
      address = c_funloc(product_bridge)
    end if
  end function
  recursive function transposed_product_bridge(m, n, x, v, jtv, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: m, n
    real(c_double), intent(in) :: x(n), v(m)
    real(c_double), intent(inout) :: jtv(n)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%transposed_product)) then
      call to%plain%transposed_product(int(m), int(n), x, v, jtv, iflag)
    else
      call to%contextual%transposed_product(int(m), int(n), x, v, jtv, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function transposed_product_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%transposed_product) .or. &
        associated(to%contextual%transposed_product)) then
      address = c_funloc(transposed_product_bridge)
    end if
  end function
  recursive function gram_bridge(m, n, x, gram, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: m, n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: gram(min(m, n), min(m, n))
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%gram)) then
      call to%plain%gram(int(m), int(n), x, gram, iflag)
    else
      call to%contextual%gram(int(m), int(n), x, gram, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function gram_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%gram) .or. associated(to%contextual%gram)) then
      address = c_funloc(gram_bridge)
    end if
  end function
  recursive function preconditioner_setup_bridge(n, x, f, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n), f(n)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%preconditioner_setup)) then
      call to%plain%preconditioner_setup(int(n), x, f, iflag)
    else
      call to%contextual%preconditioner_setup(int(n), x, f, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function preconditioner_setup_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%preconditioner_setup) .or. &
        associated(to%contextual%preconditioner_setup)) then
      address = c_funloc(preconditioner_setup_bridge)
    end if
  end function
  recursive function preconditioner_bridge(n, rhs, solution, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: rhs(n)
    real(c_double), intent(inout) :: solution(n)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%preconditioner)) then
      call to%plain%preconditioner(int(n), rhs, solution, iflag)
    else
      call to%contextual%preconditioner(int(n), rhs, solution, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function preconditioner_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%preconditioner) .or. associated(to%contextual%preconditioner)) then
      address = c_funloc(preconditioner_bridge)
    end if
  end function
  recursive function objective_bridge(n, x, value, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: value
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 1
    if (associated(to%plain%objective)) then
      call to%plain%objective(int(n), x, value, iflag)
    else
      call to%contextual%objective(int(n), x, value, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function objective_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%objective) .or. associated(to%contextual%objective)) then
      address = c_funloc(objective_bridge)
    end if
  end function
  recursive function gradient_bridge(n, x, g, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: g(n)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%gradient)) then
      call to%plain%gradient(int(n), x, g, iflag)
    else
      call to%contextual%gradient(int(n), x, g, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function gradient_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%gradient) .or. associated(to%contextual%gradient)) then
      address = c_funloc(gradient_bridge)
    end if
  end function
  recursive function hessian_bridge(n, x, h, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: h(n, n)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%hessian)) then
      call to%plain%hessian(int(n), x, h, iflag)
    else
      call to%contextual%hessian(int(n), x, h, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function hessian_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%hessian) .or. associated(to%contextual%hessian)) then
      address = c_funloc(hessian_bridge)
    end if
  end function
  recursive function hessian_product_bridge(n, x, v, hv, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n), v(n)
    real(c_double), intent(inout) :: hv(n)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%hessian_product)) then
      call to%plain%hessian_product(int(n), x, v, hv, iflag)
    else
      call to%contextual%hessian_product(int(n), x, v, hv, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function hessian_product_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%hessian_product) .or. associated(to%contextual%hessian_product)) then
      address = c_funloc(hessian_product_bridge)
    end if
  end function
  recursive function third_derivative_bridge(n, x, v, tvv, user) bind(c, name='') result(code)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n), v(n)
    real(c_double), intent(inout) :: tvv(n)
    type(c_ptr), value :: user
    integer(c_int32_t) :: code
    type(bridge), pointer :: to
    integer :: iflag
    call c_f_pointer(user, to)
    iflag = 2
    if (associated(to%plain%third_derivative)) then
      call to%plain%third_derivative(int(n), x, v, tvv, iflag)
    else
      call to%contextual%third_derivative(int(n), x, v, tvv, iflag, to%context)
    end if
    code = return_code(iflag)
  end function
  function third_derivative_pointer(to) result(address)
    type(bridge), intent(in) :: to
    type(c_funptr) :: address
    address = c_null_funptr
    if (associated(to%plain%third_derivative) .or. associated(to%contextual%third_derivative)) then
      address = c_funloc(third_derivative_bridge)
    end if
  end function
  ! END GENERATED

  ! BEGIN GENERATED procedures (by capi/generate_bindings.py: do not edit)
  recursive function rw_version()
    character(c_text_length(rw_version_c())) :: rw_version
    rw_version = from_c_text(rw_version_c())
  end function
  recursive function rw_status_name(status)
    integer, intent(in) :: status
    character(c_text_length(rw_status_name_c(int(status, c_int32_t)))) :: rw_status_name
    rw_status_name = from_c_text(rw_status_name_c(int(status, c_int32_t)))
  end function
  recursive function rw_last_error()
    character(c_text_length(rw_last_error_c())) :: rw_last_error
    rw_last_error = from_c_text(rw_last_error_c())
  end function
  recursive function rw_problem_create_roots(m, n, out)
    integer, intent(in) :: m
    integer, intent(in) :: n
    type(rw_problem), intent(out), target :: out
    integer :: rw_problem_create_roots
    rw_problem_create_roots = int(rw_problem_create_roots_c(int(m, c_int64_t), int(n, c_int64_t), &
        c_loc(out%handle)))
  end function
  recursive function rw_problem_create_least_squares(m, n, out)
    integer, intent(in) :: m
    integer, intent(in) :: n
    type(rw_problem), intent(out), target :: out
    integer :: rw_problem_create_least_squares
    rw_problem_create_least_squares = int(rw_problem_create_least_squares_c(int(m, c_int64_t), &
        int(n, c_int64_t), c_loc(out%handle)))
  end function
  recursive function rw_problem_create_minimization(n, out)
    integer, intent(in) :: n
    type(rw_problem), intent(out), target :: out
    integer :: rw_problem_create_minimization
    rw_problem_create_minimization = int(rw_problem_create_minimization_c(int(n, c_int64_t), &
        c_loc(out%handle)))
  end function
  recursive subroutine rw_problem_destroy(problem)
    type(rw_problem), intent(inout) :: problem
    call rw_problem_destroy_c(problem%handle)
    problem%handle = c_null_ptr
  end subroutine
  recursive function rw_problem_set_residual(problem, rw_fn_residual)
    type(rw_problem), intent(in) :: problem
    procedure(rw_residual_fn), optional :: rw_fn_residual
    type(c_funptr) :: rw_fn_residual_p
    integer :: rw_problem_set_residual
    rw_fn_residual_p = c_null_funptr
    if (present(rw_fn_residual)) rw_fn_residual_p = c_funloc(rw_fn_residual)
    rw_problem_set_residual = int(rw_problem_set_residual_c(problem%handle, rw_fn_residual_p))
  end function
  recursive function rw_problem_set_jacobian(problem, rw_fn_jacobian, layout)
    type(rw_problem), intent(in) :: problem
    procedure(rw_jacobian_fn), optional :: rw_fn_jacobian
    type(c_funptr) :: rw_fn_jacobian_p
    integer, intent(in) :: layout
    integer :: rw_problem_set_jacobian
    rw_fn_jacobian_p = c_null_funptr
    if (present(rw_fn_jacobian)) rw_fn_jacobian_p = c_funloc(rw_fn_jacobian)
    rw_problem_set_jacobian = int(rw_problem_set_jacobian_c(problem%handle, rw_fn_jacobian_p, &
        int(layout, c_int32_t)))
  end function
  recursive function rw_problem_set_objective(problem, rw_fn_objective)
    type(rw_problem), intent(in) :: problem
    procedure(rw_objective_fn), optional :: rw_fn_objective
    type(c_funptr) :: rw_fn_objective_p
    integer :: rw_problem_set_objective
    rw_fn_objective_p = c_null_funptr
    if (present(rw_fn_objective)) rw_fn_objective_p = c_funloc(rw_fn_objective)
    rw_problem_set_objective = int(rw_problem_set_objective_c(problem%handle, rw_fn_objective_p))
  end function
  recursive function rw_problem_set_gradient(problem, rw_fn_gradient)
    type(rw_problem), intent(in) :: problem
    procedure(rw_gradient_fn), optional :: rw_fn_gradient
    type(c_funptr) :: rw_fn_gradient_p
    integer :: rw_problem_set_gradient
    rw_fn_gradient_p = c_null_funptr
    if (present(rw_fn_gradient)) rw_fn_gradient_p = c_funloc(rw_fn_gradient)
    rw_problem_set_gradient = int(rw_problem_set_gradient_c(problem%handle, rw_fn_gradient_p))
  end function
  recursive function rw_problem_set_hessian(problem, rw_fn_hessian)
    type(rw_problem), intent(in) :: problem
    procedure(rw_hessian_fn), optional :: rw_fn_hessian
    type(c_funptr) :: rw_fn_hessian_p
    integer :: rw_problem_set_hessian
    rw_fn_hessian_p = c_null_funptr
    if (present(rw_fn_hessian)) rw_fn_hessian_p = c_funloc(rw_fn_hessian)
    rw_problem_set_hessian = int(rw_problem_set_hessian_c(problem%handle, rw_fn_hessian_p))
  end function
  recursive function rw_solver_create(problem, method, out)
    type(rw_problem), intent(in) :: problem
    character(*), intent(in), optional :: method
    type(c_ptr) :: method_p
    character(kind=c_char), allocatable, target :: method_c(:)
    type(rw_solver), intent(out), target :: out
    integer :: rw_solver_create
    method_p = c_null_ptr
    if (present(method)) call to_c_text(method, method_c)
    if (present(method)) method_p = c_loc(method_c)
    rw_solver_create = int(rw_solver_create_c(problem%handle, method_p, c_loc(out%handle)))
  end function
  recursive function rw_solver_set_bounds(solver, n, lower, upper)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: n
    real(c_double), intent(in), optional, target :: lower(*)
    type(c_ptr) :: lower_p
    real(c_double), intent(in), optional, target :: upper(*)
    type(c_ptr) :: upper_p
    integer :: rw_solver_set_bounds
    lower_p = c_null_ptr
    if (present(lower)) lower_p = c_loc(lower)
    upper_p = c_null_ptr
    if (present(upper)) upper_p = c_loc(upper)
    rw_solver_set_bounds = int(rw_solver_set_bounds_c(solver%handle, int(n, c_int64_t), lower_p, &
        upper_p))
  end function
  recursive function rw_solver_set_monitor(solver, rw_fn_monitor, context)
    type(rw_solver), intent(in) :: solver
    procedure(rw_monitor_fn), optional :: rw_fn_monitor
    type(c_funptr) :: rw_fn_monitor_p
    type(c_ptr), intent(in), optional :: context
    type(c_ptr) :: context_p
    integer :: rw_solver_set_monitor
    rw_fn_monitor_p = c_null_funptr
    if (present(rw_fn_monitor)) rw_fn_monitor_p = c_funloc(rw_fn_monitor)
    context_p = c_null_ptr
    if (present(context)) context_p = context
    rw_solver_set_monitor = int(rw_solver_set_monitor_c(solver%handle, rw_fn_monitor_p, context_p))
  end function
  recursive function rw_solver_set_real(solver, name, value)
    type(rw_solver), intent(in) :: solver
    character(*), intent(in), optional :: name
    type(c_ptr) :: name_p
    character(kind=c_char), allocatable, target :: name_c(:)
    real(c_double), intent(in) :: value
    integer :: rw_solver_set_real
    name_p = c_null_ptr
    if (present(name)) call to_c_text(name, name_c)
    if (present(name)) name_p = c_loc(name_c)
    rw_solver_set_real = int(rw_solver_set_real_c(solver%handle, name_p, value))
  end function
  recursive function rw_solver_set_int(solver, name, value)
    type(rw_solver), intent(in) :: solver
    character(*), intent(in), optional :: name
    type(c_ptr) :: name_p
    character(kind=c_char), allocatable, target :: name_c(:)
    integer, intent(in) :: value
    integer :: rw_solver_set_int
    name_p = c_null_ptr
    if (present(name)) call to_c_text(name, name_c)
    if (present(name)) name_p = c_loc(name_c)
    rw_solver_set_int = int(rw_solver_set_int_c(solver%handle, name_p, int(value, c_int64_t)))
  end function
  recursive function rw_solver_set_string(solver, name, value)
    type(rw_solver), intent(in) :: solver
    character(*), intent(in), optional :: name
    type(c_ptr) :: name_p
    character(kind=c_char), allocatable, target :: name_c(:)
    character(*), intent(in), optional :: value
    type(c_ptr) :: value_p
    character(kind=c_char), allocatable, target :: value_c(:)
    integer :: rw_solver_set_string
    name_p = c_null_ptr
    if (present(name)) call to_c_text(name, name_c)
    if (present(name)) name_p = c_loc(name_c)
    value_p = c_null_ptr
    if (present(value)) call to_c_text(value, value_c)
    if (present(value)) value_p = c_loc(value_c)
    rw_solver_set_string = int(rw_solver_set_string_c(solver%handle, name_p, value_p))
  end function
  recursive function rw_solver_start(solver, n, x0)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: n
    real(c_double), intent(in), optional, target :: x0(*)
    type(c_ptr) :: x0_p
    integer :: rw_solver_start
    x0_p = c_null_ptr
    if (present(x0)) x0_p = c_loc(x0)
    rw_solver_start = int(rw_solver_start_c(solver%handle, int(n, c_int64_t), x0_p))
  end function
  recursive function rw_solver_step(solver)
    type(rw_solver), intent(in) :: solver
    integer :: rw_solver_step
    rw_solver_step = int(rw_solver_step_c(solver%handle))
  end function
  recursive function rw_solver_solve(solver)
    type(rw_solver), intent(in) :: solver
    integer :: rw_solver_solve
    rw_solver_solve = int(rw_solver_solve_c(solver%handle))
  end function
  recursive function rw_solver_get_x(solver, n, x)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: n
    real(c_double), intent(inout), optional, target :: x(*)
    type(c_ptr) :: x_p
    integer :: rw_solver_get_x
    x_p = c_null_ptr
    if (present(x)) x_p = c_loc(x)
    rw_solver_get_x = int(rw_solver_get_x_c(solver%handle, int(n, c_int64_t), x_p))
  end function
  recursive function rw_solver_get_residual(solver, m, f)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: m
    real(c_double), intent(inout), optional, target :: f(*)
    type(c_ptr) :: f_p
    integer :: rw_solver_get_residual
    f_p = c_null_ptr
    if (present(f)) f_p = c_loc(f)
    rw_solver_get_residual = int(rw_solver_get_residual_c(solver%handle, int(m, c_int64_t), f_p))
  end function
  recursive function rw_solver_get_real(solver, name, value)
    type(rw_solver), intent(in) :: solver
    character(*), intent(in), optional :: name
    type(c_ptr) :: name_p
    character(kind=c_char), allocatable, target :: name_c(:)
    real(c_double), intent(inout), optional, target :: value
    type(c_ptr) :: value_p
    integer :: rw_solver_get_real
    name_p = c_null_ptr
    if (present(name)) call to_c_text(name, name_c)
    if (present(name)) name_p = c_loc(name_c)
    value_p = c_null_ptr
    if (present(value)) value_p = c_loc(value)
    rw_solver_get_real = int(rw_solver_get_real_c(solver%handle, name_p, value_p))
  end function
  recursive function rw_solver_get_int(solver, name, value)
    type(rw_solver), intent(in) :: solver
    character(*), intent(in), optional :: name
    type(c_ptr) :: name_p
    character(kind=c_char), allocatable, target :: name_c(:)
    integer, intent(inout), optional :: value
    type(c_ptr) :: value_p
    integer(c_int64_t), target :: value_c
    integer :: rw_solver_get_int
    name_p = c_null_ptr
    if (present(name)) call to_c_text(name, name_c)
    if (present(name)) name_p = c_loc(name_c)
    value_p = c_null_ptr
    if (present(value)) value_c = int(value, c_int64_t)
    if (present(value)) value_p = c_loc(value_c)
    rw_solver_get_int = int(rw_solver_get_int_c(solver%handle, name_p, value_p))
    if (present(value)) value = narrowed(int(value_c, c_int64_t))
  end function
  recursive function rw_solver_get_string(solver, name, value)
    type(rw_solver), intent(in) :: solver
    character(*), intent(in), optional :: name
    type(c_ptr) :: name_p
    character(kind=c_char), allocatable, target :: name_c(:)
    character(:), allocatable, intent(out), optional :: value
    type(c_ptr) :: value_p
    type(c_ptr), target :: value_c
    integer :: rw_solver_get_string
    name_p = c_null_ptr
    if (present(name)) call to_c_text(name, name_c)
    if (present(name)) name_p = c_loc(name_c)
    value_p = c_null_ptr
    if (present(value)) value_c = c_null_ptr
    if (present(value)) value_p = c_loc(value_c)
    rw_solver_get_string = int(rw_solver_get_string_c(solver%handle, name_p, value_p))
    if (present(value)) value = from_c_text(value_c)
  end function
  recursive function rw_monitor_print(solver, context)
    type(rw_solver), intent(in) :: solver
    type(c_ptr), intent(in), optional :: context
    type(c_ptr) :: context_p
    integer :: rw_monitor_print
    context_p = c_null_ptr
    if (present(context)) context_p = context
    rw_monitor_print = int(rw_monitor_print_c(solver%handle, context_p))
  end function
  recursive function rw_option_count()
    integer :: rw_option_count
    rw_option_count = int(rw_option_count_c())
  end function
  recursive function rw_option_describe(index, name, type, range, default_value, methods, help)
    integer, intent(in) :: index
    character(:), allocatable, intent(out), optional :: name
    type(c_ptr) :: name_p
    type(c_ptr), target :: name_c
    integer, intent(inout), optional :: type
    type(c_ptr) :: type_p
    integer(c_int32_t), target :: type_c
    character(:), allocatable, intent(out), optional :: range
    type(c_ptr) :: range_p
    type(c_ptr), target :: range_c
    character(:), allocatable, intent(out), optional :: default_value
    type(c_ptr) :: default_value_p
    type(c_ptr), target :: default_value_c
    character(:), allocatable, intent(out), optional :: methods
    type(c_ptr) :: methods_p
    type(c_ptr), target :: methods_c
    character(:), allocatable, intent(out), optional :: help
    type(c_ptr) :: help_p
    type(c_ptr), target :: help_c
    integer :: rw_option_describe
    name_p = c_null_ptr
    if (present(name)) name_c = c_null_ptr
    if (present(name)) name_p = c_loc(name_c)
    type_p = c_null_ptr
    if (present(type)) type_c = int(type, c_int32_t)
    if (present(type)) type_p = c_loc(type_c)
    range_p = c_null_ptr
    if (present(range)) range_c = c_null_ptr
    if (present(range)) range_p = c_loc(range_c)
    default_value_p = c_null_ptr
    if (present(default_value)) default_value_c = c_null_ptr
    if (present(default_value)) default_value_p = c_loc(default_value_c)
    methods_p = c_null_ptr
    if (present(methods)) methods_c = c_null_ptr
    if (present(methods)) methods_p = c_loc(methods_c)
    help_p = c_null_ptr
    if (present(help)) help_c = c_null_ptr
    if (present(help)) help_p = c_loc(help_c)
    rw_option_describe = int(rw_option_describe_c(int(index, c_int64_t), name_p, type_p, range_p, &
        default_value_p, methods_p, help_p))
    if (present(name)) name = from_c_text(name_c)
    if (present(type)) type = narrowed(int(type_c, c_int64_t))
    if (present(range)) range = from_c_text(range_c)
    if (present(default_value)) default_value = from_c_text(default_value_c)
    if (present(methods)) methods = from_c_text(methods_c)
    if (present(help)) help = from_c_text(help_c)
  end function
  recursive function rw_batch_index()
    integer :: rw_batch_index
    rw_batch_index = int(rw_batch_index_c())
  end function
  recursive function rw_solver_get_state(solver, size, state, counts, message)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: size
    real(c_double), intent(inout), optional, target :: state(*)
    type(c_ptr) :: state_p
    integer, intent(inout), optional :: counts(:)
    type(c_ptr) :: counts_p
    integer(c_int64_t), allocatable, target :: counts_c(:)
    character(:), allocatable, intent(out), optional :: message
    type(c_ptr) :: message_p
    type(c_ptr), target :: message_c
    integer :: rw_solver_get_state
    state_p = c_null_ptr
    if (present(state)) state_p = c_loc(state)
    counts_p = c_null_ptr
    if (present(counts)) allocate(counts_c(ubound(counts, 1) + 1), source=[int(counts, &
        c_int64_t), 0_c_int64_t])
    if (present(counts)) counts_p = c_loc(counts_c)
    message_p = c_null_ptr
    if (present(message)) message_c = c_null_ptr
    if (present(message)) message_p = c_loc(message_c)
    rw_solver_get_state = int(rw_solver_get_state_c(solver%handle, int(size, c_int64_t), state_p, &
        counts_p, message_p))
    if (present(counts)) counts = narrowed(int(counts_c(:ubound(counts, 1)), c_int64_t))
    if (present(message)) message = from_c_text(message_c)
  end function
  recursive function rw_relay_create(problem, m, n, x, f, jacobian, rw_fn_notify, &
        residual_context, jacobian_context, out)
    type(rw_problem), intent(in) :: problem
    integer, intent(in) :: m
    integer, intent(in) :: n
    real(c_double), intent(inout), optional, target :: x(*)
    type(c_ptr) :: x_p
    real(c_double), intent(inout), optional, target :: f(*)
    type(c_ptr) :: f_p
    real(c_double), intent(inout), optional, target :: jacobian(*)
    type(c_ptr) :: jacobian_p
    procedure(rw_notify_fn), optional :: rw_fn_notify
    type(c_funptr) :: rw_fn_notify_p
    type(c_ptr), intent(in), optional :: residual_context
    type(c_ptr) :: residual_context_p
    type(c_ptr), intent(in), optional :: jacobian_context
    type(c_ptr) :: jacobian_context_p
    type(rw_relay), intent(out), target :: out
    integer :: rw_relay_create
    x_p = c_null_ptr
    if (present(x)) x_p = c_loc(x)
    f_p = c_null_ptr
    if (present(f)) f_p = c_loc(f)
    jacobian_p = c_null_ptr
    if (present(jacobian)) jacobian_p = c_loc(jacobian)
    rw_fn_notify_p = c_null_funptr
    if (present(rw_fn_notify)) rw_fn_notify_p = c_funloc(rw_fn_notify)
    residual_context_p = c_null_ptr
    if (present(residual_context)) residual_context_p = residual_context
    jacobian_context_p = c_null_ptr
    if (present(jacobian_context)) jacobian_context_p = jacobian_context
    rw_relay_create = int(rw_relay_create_c(problem%handle, int(m, c_int64_t), int(n, c_int64_t), &
        x_p, f_p, jacobian_p, rw_fn_notify_p, residual_context_p, jacobian_context_p, &
        c_loc(out%handle)))
  end function
  recursive subroutine rw_relay_destroy(relay)
    type(rw_relay), intent(inout) :: relay
    call rw_relay_destroy_c(relay%handle)
    relay%handle = c_null_ptr
  end subroutine
  recursive function rw_relay_supply(relay, count, points)
    type(rw_relay), intent(in) :: relay
    integer, intent(in) :: count
    real(c_double), intent(inout), optional, target :: points(*)
    type(c_ptr) :: points_p
    integer :: rw_relay_supply
    points_p = c_null_ptr
    if (present(points)) points_p = c_loc(points)
    rw_relay_supply = int(rw_relay_supply_c(relay%handle, int(count, c_int64_t), points_p))
  end function
  recursive function rw_relay_solve(relay, solver)
    type(rw_relay), intent(in) :: relay
    type(rw_solver), intent(in) :: solver
    integer :: rw_relay_solve
    rw_relay_solve = int(rw_relay_solve_c(relay%handle, solver%handle))
  end function
  recursive function rw_problem_set_blocks(problem, n, labels)
    type(rw_problem), intent(in) :: problem
    integer, intent(in) :: n
    integer, intent(in), optional :: labels(:)
    type(c_ptr) :: labels_p
    integer(c_int64_t), allocatable, target :: labels_c(:)
    integer :: rw_problem_set_blocks
    labels_p = c_null_ptr
    if (present(labels)) allocate(labels_c(ubound(labels, 1) + 1), source=[int(labels, &
        c_int64_t), 0_c_int64_t])
    if (present(labels)) labels_p = c_loc(labels_c)
    rw_problem_set_blocks = int(rw_problem_set_blocks_c(problem%handle, int(n, c_int64_t), &
        labels_p))
  end function
  recursive function rw_solver_compute_block_radius(solver, n, x, radius)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: n
    real(c_double), intent(in), optional, target :: x(*)
    type(c_ptr) :: x_p
    real(c_double), intent(inout), optional, target :: radius
    type(c_ptr) :: radius_p
    integer :: rw_solver_compute_block_radius
    x_p = c_null_ptr
    if (present(x)) x_p = c_loc(x)
    radius_p = c_null_ptr
    if (present(radius)) radius_p = c_loc(radius)
    rw_solver_compute_block_radius = int(rw_solver_compute_block_radius_c(solver%handle, int(n, &
        c_int64_t), x_p, radius_p))
  end function
  recursive function rw_certificate_create(problem, user, n, x0, lipschitz, out)
    type(rw_problem), intent(in) :: problem
    type(c_ptr), intent(in), optional :: user
    type(c_ptr) :: user_p
    integer, intent(in) :: n
    real(c_double), intent(in), optional, target :: x0(*)
    type(c_ptr) :: x0_p
    real(c_double), intent(in) :: lipschitz
    type(rw_certificate), intent(out), target :: out
    integer :: rw_certificate_create
    user_p = c_null_ptr
    if (present(user)) user_p = user
    x0_p = c_null_ptr
    if (present(x0)) x0_p = c_loc(x0)
    rw_certificate_create = int(rw_certificate_create_c(problem%handle, user_p, int(n, &
        c_int64_t), x0_p, lipschitz, c_loc(out%handle)))
  end function
  recursive subroutine rw_certificate_destroy(certificate)
    type(rw_certificate), intent(inout) :: certificate
    call rw_certificate_destroy_c(certificate%handle)
    certificate%handle = c_null_ptr
  end subroutine
  recursive function rw_certificate_get(certificate, name, value)
    type(rw_certificate), intent(in) :: certificate
    character(*), intent(in), optional :: name
    type(c_ptr) :: name_p
    character(kind=c_char), allocatable, target :: name_c(:)
    real(c_double), intent(inout), optional, target :: value
    type(c_ptr) :: value_p
    integer :: rw_certificate_get
    name_p = c_null_ptr
    if (present(name)) call to_c_text(name, name_c)
    if (present(name)) name_p = c_loc(name_c)
    value_p = c_null_ptr
    if (present(value)) value_p = c_loc(value)
    rw_certificate_get = int(rw_certificate_get_c(certificate%handle, name_p, value_p))
  end function
  recursive function rw_certificate_get_rate(certificate, step_size, value)
    type(rw_certificate), intent(in) :: certificate
    real(c_double), intent(in) :: step_size
    real(c_double), intent(inout), optional, target :: value
    type(c_ptr) :: value_p
    integer :: rw_certificate_get_rate
    value_p = c_null_ptr
    if (present(value)) value_p = c_loc(value)
    rw_certificate_get_rate = int(rw_certificate_get_rate_c(certificate%handle, step_size, value_p))
  end function
  recursive function rw_certificate_bound_width(activation, leak, samples, input_count, inputs, &
        layout, delta, width, probability)
    character(*), intent(in), optional :: activation
    type(c_ptr) :: activation_p
    character(kind=c_char), allocatable, target :: activation_c(:)
    real(c_double), intent(in) :: leak
    integer, intent(in) :: samples
    integer, intent(in) :: input_count
    real(c_double), intent(in), optional, target :: inputs(*)
    type(c_ptr) :: inputs_p
    integer, intent(in) :: layout
    real(c_double), intent(in) :: delta
    real(c_double), intent(inout), optional, target :: width
    type(c_ptr) :: width_p
    real(c_double), intent(inout), optional, target :: probability
    type(c_ptr) :: probability_p
    integer :: rw_certificate_bound_width
    activation_p = c_null_ptr
    if (present(activation)) call to_c_text(activation, activation_c)
    if (present(activation)) activation_p = c_loc(activation_c)
    inputs_p = c_null_ptr
    if (present(inputs)) inputs_p = c_loc(inputs)
    width_p = c_null_ptr
    if (present(width)) width_p = c_loc(width)
    probability_p = c_null_ptr
    if (present(probability)) probability_p = c_loc(probability)
    rw_certificate_bound_width = int(rw_certificate_bound_width_c(activation_p, leak, &
        int(samples, c_int64_t), int(input_count, c_int64_t), inputs_p, int(layout, c_int32_t), &
        delta, width_p, probability_p))
  end function
  recursive function rw_problem_create_distributed_roots(m, n, split, rank, ranks, rw_fn_reduce, &
        context, out)
    integer, intent(in) :: m
    integer, intent(in) :: n
    integer, intent(in) :: split
    integer, intent(in) :: rank
    integer, intent(in) :: ranks
    procedure(rw_reduce_fn), optional :: rw_fn_reduce
    type(c_funptr) :: rw_fn_reduce_p
    type(c_ptr), intent(in), optional :: context
    type(c_ptr) :: context_p
    type(rw_problem), intent(out), target :: out
    integer :: rw_problem_create_distributed_roots
    rw_fn_reduce_p = c_null_funptr
    if (present(rw_fn_reduce)) rw_fn_reduce_p = c_funloc(rw_fn_reduce)
    context_p = c_null_ptr
    if (present(context)) context_p = context
    rw_problem_create_distributed_roots = int(rw_problem_create_distributed_roots_c(int(m, &
        c_int64_t), int(n, c_int64_t), int(split, c_int32_t), int(rank, c_int32_t), int(ranks, &
        c_int32_t), rw_fn_reduce_p, context_p, c_loc(out%handle)))
  end function
  recursive function rw_problem_create_distributed_least_squares(m, n, split, rank, ranks, &
        rw_fn_reduce, context, out)
    integer, intent(in) :: m
    integer, intent(in) :: n
    integer, intent(in) :: split
    integer, intent(in) :: rank
    integer, intent(in) :: ranks
    procedure(rw_reduce_fn), optional :: rw_fn_reduce
    type(c_funptr) :: rw_fn_reduce_p
    type(c_ptr), intent(in), optional :: context
    type(c_ptr) :: context_p
    type(rw_problem), intent(out), target :: out
    integer :: rw_problem_create_distributed_least_squares
    rw_fn_reduce_p = c_null_funptr
    if (present(rw_fn_reduce)) rw_fn_reduce_p = c_funloc(rw_fn_reduce)
    context_p = c_null_ptr
    if (present(context)) context_p = context
    rw_problem_create_distributed_least_squares = &
        int(rw_problem_create_distributed_least_squares_c(int(m, c_int64_t), int(n, c_int64_t), &
        int(split, c_int32_t), int(rank, c_int32_t), int(ranks, c_int32_t), rw_fn_reduce_p, &
        context_p, c_loc(out%handle)))
  end function
  recursive function rw_problem_get_layout(problem, global_m, global_n, row_offset, column_offset)
    type(rw_problem), intent(in) :: problem
    integer, intent(inout), optional :: global_m
    type(c_ptr) :: global_m_p
    integer(c_int64_t), target :: global_m_c
    integer, intent(inout), optional :: global_n
    type(c_ptr) :: global_n_p
    integer(c_int64_t), target :: global_n_c
    integer, intent(inout), optional :: row_offset
    type(c_ptr) :: row_offset_p
    integer(c_int64_t), target :: row_offset_c
    integer, intent(inout), optional :: column_offset
    type(c_ptr) :: column_offset_p
    integer(c_int64_t), target :: column_offset_c
    integer :: rw_problem_get_layout
    global_m_p = c_null_ptr
    if (present(global_m)) global_m_c = int(global_m, c_int64_t)
    if (present(global_m)) global_m_p = c_loc(global_m_c)
    global_n_p = c_null_ptr
    if (present(global_n)) global_n_c = int(global_n, c_int64_t)
    if (present(global_n)) global_n_p = c_loc(global_n_c)
    row_offset_p = c_null_ptr
    if (present(row_offset)) row_offset_c = int(row_offset, c_int64_t)
    if (present(row_offset)) row_offset_p = c_loc(row_offset_c)
    column_offset_p = c_null_ptr
    if (present(column_offset)) column_offset_c = int(column_offset, c_int64_t)
    if (present(column_offset)) column_offset_p = c_loc(column_offset_c)
    rw_problem_get_layout = int(rw_problem_get_layout_c(problem%handle, global_m_p, global_n_p, &
        row_offset_p, column_offset_p))
    if (present(global_m)) global_m = narrowed(int(global_m_c, c_int64_t))
    if (present(global_n)) global_n = narrowed(int(global_n_c, c_int64_t))
    if (present(row_offset)) row_offset = narrowed(int(row_offset_c, c_int64_t))
    if (present(column_offset)) column_offset = narrowed(int(column_offset_c, c_int64_t))
  end function
  recursive function rw_solver_agree(solver, status)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: status
    integer :: rw_solver_agree
    rw_solver_agree = int(rw_solver_agree_c(solver%handle, int(status, c_int32_t)))
  end function
  recursive function rw_eigenpairs_compute(order, matrix, count, seed, values, vectors)
    integer, intent(in) :: order
    real(c_double), intent(in), optional, target :: matrix(*)
    type(c_ptr) :: matrix_p
    integer, intent(in) :: count
    integer, intent(in) :: seed
    real(c_double), intent(inout), optional, target :: values(*)
    type(c_ptr) :: values_p
    real(c_double), intent(inout), optional, target :: vectors(*)
    type(c_ptr) :: vectors_p
    integer :: rw_eigenpairs_compute
    matrix_p = c_null_ptr
    if (present(matrix)) matrix_p = c_loc(matrix)
    values_p = c_null_ptr
    if (present(values)) values_p = c_loc(values)
    vectors_p = c_null_ptr
    if (present(vectors)) vectors_p = c_loc(vectors)
    rw_eigenpairs_compute = int(rw_eigenpairs_compute_c(int(order, c_int64_t), matrix_p, &
        int(count, c_int64_t), int(seed, c_int64_t), values_p, vectors_p))
  end function
  recursive function rw_eigenpairs_create_problem(order, matrix, normalization, known_count, &
        known_vectors, out)
    integer, intent(in) :: order
    real(c_double), intent(in), optional, target :: matrix(*)
    type(c_ptr) :: matrix_p
    integer, intent(in) :: normalization
    integer, intent(in) :: known_count
    real(c_double), intent(in), optional, target :: known_vectors(*)
    type(c_ptr) :: known_vectors_p
    type(rw_problem), intent(out), target :: out
    integer :: rw_eigenpairs_create_problem
    matrix_p = c_null_ptr
    if (present(matrix)) matrix_p = c_loc(matrix)
    known_vectors_p = c_null_ptr
    if (present(known_vectors)) known_vectors_p = c_loc(known_vectors)
    rw_eigenpairs_create_problem = int(rw_eigenpairs_create_problem_c(int(order, c_int64_t), &
        matrix_p, int(normalization, c_int32_t), int(known_count, c_int64_t), known_vectors_p, &
        c_loc(out%handle)))
  end function
  recursive function rw_eigenpairs_extract(problem, order, x, tolerance, vector)
    type(rw_problem), intent(in) :: problem
    integer, intent(in) :: order
    real(c_double), intent(in), optional, target :: x(*)
    type(c_ptr) :: x_p
    real(c_double), intent(in) :: tolerance
    real(c_double), intent(inout), optional, target :: vector(*)
    type(c_ptr) :: vector_p
    integer :: rw_eigenpairs_extract
    x_p = c_null_ptr
    if (present(x)) x_p = c_loc(x)
    vector_p = c_null_ptr
    if (present(vector)) vector_p = c_loc(vector)
    rw_eigenpairs_extract = int(rw_eigenpairs_extract_c(problem%handle, int(order, c_int64_t), &
        x_p, tolerance, vector_p))
  end function
  recursive function rw_solver_set_weights(solver, m, weights)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: m
    real(c_double), intent(in), optional, target :: weights(*)
    type(c_ptr) :: weights_p
    integer :: rw_solver_set_weights
    weights_p = c_null_ptr
    if (present(weights)) weights_p = c_loc(weights)
    rw_solver_set_weights = int(rw_solver_set_weights_c(solver%handle, int(m, c_int64_t), &
        weights_p))
  end function
  recursive function rw_solver_compute_covariance(solver, n, covariance, standard_errors, rank)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: n
    real(c_double), intent(inout), optional, target :: covariance(*)
    type(c_ptr) :: covariance_p
    real(c_double), intent(inout), optional, target :: standard_errors(*)
    type(c_ptr) :: standard_errors_p
    integer, intent(inout), optional :: rank
    type(c_ptr) :: rank_p
    integer(c_int64_t), target :: rank_c
    integer :: rw_solver_compute_covariance
    covariance_p = c_null_ptr
    if (present(covariance)) covariance_p = c_loc(covariance)
    standard_errors_p = c_null_ptr
    if (present(standard_errors)) standard_errors_p = c_loc(standard_errors)
    rank_p = c_null_ptr
    if (present(rank)) rank_c = int(rank, c_int64_t)
    if (present(rank)) rank_p = c_loc(rank_c)
    rw_solver_compute_covariance = int(rw_solver_compute_covariance_c(solver%handle, int(n, &
        c_int64_t), covariance_p, standard_errors_p, rank_p))
    if (present(rank)) rank = narrowed(int(rank_c, c_int64_t))
  end function
  recursive function rw_solver_check_derivatives(solver, n, x, error, row, column)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: n
    real(c_double), intent(in), optional, target :: x(*)
    type(c_ptr) :: x_p
    real(c_double), intent(inout), optional, target :: error
    type(c_ptr) :: error_p
    integer, intent(inout), optional :: row
    type(c_ptr) :: row_p
    integer(c_int64_t), target :: row_c
    integer, intent(inout), optional :: column
    type(c_ptr) :: column_p
    integer(c_int64_t), target :: column_c
    integer :: rw_solver_check_derivatives
    x_p = c_null_ptr
    if (present(x)) x_p = c_loc(x)
    error_p = c_null_ptr
    if (present(error)) error_p = c_loc(error)
    row_p = c_null_ptr
    if (present(row)) row_c = int(row, c_int64_t)
    if (present(row)) row_p = c_loc(row_c)
    column_p = c_null_ptr
    if (present(column)) column_c = int(column, c_int64_t)
    if (present(column)) column_p = c_loc(column_c)
    rw_solver_check_derivatives = int(rw_solver_check_derivatives_c(solver%handle, int(n, &
        c_int64_t), x_p, error_p, row_p, column_p))
    if (present(row)) row = narrowed(int(row_c, c_int64_t))
    if (present(column)) column = narrowed(int(column_c, c_int64_t))
  end function
  recursive function rw_problem_set_groups(problem, n, labels)
    type(rw_problem), intent(in) :: problem
    integer, intent(in) :: n
    integer, intent(in), optional :: labels(:)
    type(c_ptr) :: labels_p
    integer(c_int64_t), allocatable, target :: labels_c(:)
    integer :: rw_problem_set_groups
    labels_p = c_null_ptr
    if (present(labels)) allocate(labels_c(ubound(labels, 1) + 1), source=[int(labels, &
        c_int64_t), 0_c_int64_t])
    if (present(labels)) labels_p = c_loc(labels_c)
    rw_problem_set_groups = int(rw_problem_set_groups_c(problem%handle, int(n, c_int64_t), &
        labels_p))
  end function
  recursive function rw_knots_create_fit(m, x, y, weights, out)
    integer, intent(in) :: m
    real(c_double), intent(in), optional, target :: x(*)
    type(c_ptr) :: x_p
    real(c_double), intent(in), optional, target :: y(*)
    type(c_ptr) :: y_p
    real(c_double), intent(in), optional, target :: weights(*)
    type(c_ptr) :: weights_p
    type(rw_knots), intent(out), target :: out
    integer :: rw_knots_create_fit
    x_p = c_null_ptr
    if (present(x)) x_p = c_loc(x)
    y_p = c_null_ptr
    if (present(y)) y_p = c_loc(y)
    weights_p = c_null_ptr
    if (present(weights)) weights_p = c_loc(weights)
    rw_knots_create_fit = int(rw_knots_create_fit_c(int(m, c_int64_t), x_p, y_p, weights_p, &
        c_loc(out%handle)))
  end function
  recursive function rw_knots_create_approximation(rw_fn_u, rw_fn_weight, lower, upper, out)
    procedure(rw_curve_fn), optional :: rw_fn_u
    type(c_funptr) :: rw_fn_u_p
    procedure(rw_curve_fn), optional :: rw_fn_weight
    type(c_funptr) :: rw_fn_weight_p
    real(c_double), intent(in) :: lower
    real(c_double), intent(in) :: upper
    type(rw_knots), intent(out), target :: out
    integer :: rw_knots_create_approximation
    rw_fn_u_p = c_null_funptr
    if (present(rw_fn_u)) rw_fn_u_p = c_funloc(rw_fn_u)
    rw_fn_weight_p = c_null_funptr
    if (present(rw_fn_weight)) rw_fn_weight_p = c_funloc(rw_fn_weight)
    rw_knots_create_approximation = int(rw_knots_create_approximation_c(rw_fn_u_p, &
        rw_fn_weight_p, lower, upper, c_loc(out%handle)))
  end function
  recursive function rw_knots_create_equation(rw_fn_f, lower, upper, out)
    procedure(rw_curve_fn), optional :: rw_fn_f
    type(c_funptr) :: rw_fn_f_p
    real(c_double), intent(in) :: lower
    real(c_double), intent(in) :: upper
    type(rw_knots), intent(out), target :: out
    integer :: rw_knots_create_equation
    rw_fn_f_p = c_null_funptr
    if (present(rw_fn_f)) rw_fn_f_p = c_funloc(rw_fn_f)
    rw_knots_create_equation = int(rw_knots_create_equation_c(rw_fn_f_p, lower, upper, &
        c_loc(out%handle)))
  end function
  recursive subroutine rw_knots_destroy(model)
    type(rw_knots), intent(inout) :: model
    call rw_knots_destroy_c(model%handle)
    model%handle = c_null_ptr
  end subroutine
  recursive function rw_knots_set_diffusion(model, constant, rw_fn_a)
    type(rw_knots), intent(in) :: model
    real(c_double), intent(in) :: constant
    procedure(rw_curve_fn), optional :: rw_fn_a
    type(c_funptr) :: rw_fn_a_p
    integer :: rw_knots_set_diffusion
    rw_fn_a_p = c_null_funptr
    if (present(rw_fn_a)) rw_fn_a_p = c_funloc(rw_fn_a)
    rw_knots_set_diffusion = int(rw_knots_set_diffusion_c(model%handle, constant, rw_fn_a_p))
  end function
  recursive function rw_knots_set_reaction(model, constant, rw_fn_r)
    type(rw_knots), intent(in) :: model
    real(c_double), intent(in) :: constant
    procedure(rw_curve_fn), optional :: rw_fn_r
    type(c_funptr) :: rw_fn_r_p
    integer :: rw_knots_set_reaction
    rw_fn_r_p = c_null_funptr
    if (present(rw_fn_r)) rw_fn_r_p = c_funloc(rw_fn_r)
    rw_knots_set_reaction = int(rw_knots_set_reaction_c(model%handle, constant, rw_fn_r_p))
  end function
  recursive function rw_knots_set_end(model, side, alpha, beta, value)
    type(rw_knots), intent(in) :: model
    integer, intent(in) :: side
    real(c_double), intent(in) :: alpha
    real(c_double), intent(in) :: beta
    real(c_double), intent(in) :: value
    integer :: rw_knots_set_end
    rw_knots_set_end = int(rw_knots_set_end_c(model%handle, int(side, c_int32_t), alpha, beta, &
        value))
  end function
  recursive function rw_knots_set_pins(model, count, pins)
    type(rw_knots), intent(in) :: model
    integer, intent(in) :: count
    real(c_double), intent(in), optional, target :: pins(*)
    type(c_ptr) :: pins_p
    integer :: rw_knots_set_pins
    pins_p = c_null_ptr
    if (present(pins)) pins_p = c_loc(pins)
    rw_knots_set_pins = int(rw_knots_set_pins_c(model%handle, int(count, c_int64_t), pins_p))
  end function
  recursive function rw_knots_create_problem(model, knots, out)
    type(rw_knots), intent(in) :: model
    integer, intent(in) :: knots
    type(rw_problem), intent(out), target :: out
    integer :: rw_knots_create_problem
    rw_knots_create_problem = int(rw_knots_create_problem_c(model%handle, int(knots, c_int64_t), &
        c_loc(out%handle)))
  end function
  recursive function rw_knots_create_adaptive_problem(model, tolerance, out)
    type(rw_knots), intent(in) :: model
    real(c_double), intent(in) :: tolerance
    type(rw_problem), intent(out), target :: out
    integer :: rw_knots_create_adaptive_problem
    rw_knots_create_adaptive_problem = int(rw_knots_create_adaptive_problem_c(model%handle, &
        tolerance, c_loc(out%handle)))
  end function
  recursive function rw_knots_start(solver)
    type(rw_solver), intent(in) :: solver
    integer :: rw_knots_start
    rw_knots_start = int(rw_knots_start_c(solver%handle))
  end function
  recursive function rw_knots_get_spline(solver, count, knots, values, relu_weights)
    type(rw_solver), intent(in) :: solver
    integer, intent(in) :: count
    real(c_double), intent(inout), optional, target :: knots(*)
    type(c_ptr) :: knots_p
    real(c_double), intent(inout), optional, target :: values(*)
    type(c_ptr) :: values_p
    real(c_double), intent(inout), optional, target :: relu_weights(*)
    type(c_ptr) :: relu_weights_p
    integer :: rw_knots_get_spline
    knots_p = c_null_ptr
    if (present(knots)) knots_p = c_loc(knots)
    values_p = c_null_ptr
    if (present(values)) values_p = c_loc(values)
    relu_weights_p = c_null_ptr
    if (present(relu_weights)) relu_weights_p = c_loc(relu_weights)
    rw_knots_get_spline = int(rw_knots_get_spline_c(solver%handle, int(count, c_int64_t), &
        knots_p, values_p, relu_weights_p))
  end function
  recursive function rw_knots_evaluate(count, knots, values, points, x, y)
    integer, intent(in) :: count
    real(c_double), intent(in), optional, target :: knots(*)
    type(c_ptr) :: knots_p
    real(c_double), intent(in), optional, target :: values(*)
    type(c_ptr) :: values_p
    integer, intent(in) :: points
    real(c_double), intent(in), optional, target :: x(*)
    type(c_ptr) :: x_p
    real(c_double), intent(inout), optional, target :: y(*)
    type(c_ptr) :: y_p
    integer :: rw_knots_evaluate
    knots_p = c_null_ptr
    if (present(knots)) knots_p = c_loc(knots)
    values_p = c_null_ptr
    if (present(values)) values_p = c_loc(values)
    x_p = c_null_ptr
    if (present(x)) x_p = c_loc(x)
    y_p = c_null_ptr
    if (present(y)) y_p = c_loc(y)
    rw_knots_evaluate = int(rw_knots_evaluate_c(int(count, c_int64_t), knots_p, values_p, &
        int(points, c_int64_t), x_p, y_p))
  end function
  recursive function rw_linear_solve(m, n, a, layout, b, x)
    integer, intent(in) :: m
    integer, intent(in) :: n
    real(c_double), intent(in), optional, target :: a(*)
    type(c_ptr) :: a_p
    integer, intent(in) :: layout
    real(c_double), intent(in), optional, target :: b(*)
    type(c_ptr) :: b_p
    real(c_double), intent(inout), optional, target :: x(*)
    type(c_ptr) :: x_p
    integer :: rw_linear_solve
    a_p = c_null_ptr
    if (present(a)) a_p = c_loc(a)
    b_p = c_null_ptr
    if (present(b)) b_p = c_loc(b)
    x_p = c_null_ptr
    if (present(x)) x_p = c_loc(x)
    rw_linear_solve = int(rw_linear_solve_c(int(m, c_int64_t), int(n, c_int64_t), a_p, &
        int(layout, c_int32_t), b_p, x_p))
  end function
  recursive function rw_linear_create_problem(m, n, a, layout, b, out)
    integer, intent(in) :: m
    integer, intent(in) :: n
    real(c_double), intent(in), optional, target :: a(*)
    type(c_ptr) :: a_p
    integer, intent(in) :: layout
    real(c_double), intent(in), optional, target :: b(*)
    type(c_ptr) :: b_p
    type(rw_problem), intent(out), target :: out
    integer :: rw_linear_create_problem
    a_p = c_null_ptr
    if (present(a)) a_p = c_loc(a)
    b_p = c_null_ptr
    if (present(b)) b_p = c_loc(b)
    rw_linear_create_problem = int(rw_linear_create_problem_c(int(m, c_int64_t), int(n, &
        c_int64_t), a_p, int(layout, c_int32_t), b_p, c_loc(out%handle)))
  end function
  recursive function rw_linear_create_operator_problem(m, n, rw_fn_apply, rw_fn_apply_transposed, &
        rw_fn_precondition, b, out)
    integer, intent(in) :: m
    integer, intent(in) :: n
    procedure(rw_linear_operator_fn), optional :: rw_fn_apply
    type(c_funptr) :: rw_fn_apply_p
    procedure(rw_linear_operator_fn), optional :: rw_fn_apply_transposed
    type(c_funptr) :: rw_fn_apply_transposed_p
    procedure(rw_linear_operator_fn), optional :: rw_fn_precondition
    type(c_funptr) :: rw_fn_precondition_p
    real(c_double), intent(in), optional, target :: b(*)
    type(c_ptr) :: b_p
    type(rw_problem), intent(out), target :: out
    integer :: rw_linear_create_operator_problem
    rw_fn_apply_p = c_null_funptr
    if (present(rw_fn_apply)) rw_fn_apply_p = c_funloc(rw_fn_apply)
    rw_fn_apply_transposed_p = c_null_funptr
    if (present(rw_fn_apply_transposed)) rw_fn_apply_transposed_p = c_funloc(rw_fn_apply_transposed)
    rw_fn_precondition_p = c_null_funptr
    if (present(rw_fn_precondition)) rw_fn_precondition_p = c_funloc(rw_fn_precondition)
    b_p = c_null_ptr
    if (present(b)) b_p = c_loc(b)
    rw_linear_create_operator_problem = int(rw_linear_create_operator_problem_c(int(m, &
        c_int64_t), int(n, c_int64_t), rw_fn_apply_p, rw_fn_apply_transposed_p, &
        rw_fn_precondition_p, b_p, c_loc(out%handle)))
  end function
  recursive function rw_transfer_create_sparse(rows, columns, count, row_indices, column_indices, &
        values, first_index, out)
    integer, intent(in) :: rows
    integer, intent(in) :: columns
    integer, intent(in) :: count
    integer, intent(in), optional :: row_indices(:)
    type(c_ptr) :: row_indices_p
    integer(c_int64_t), allocatable, target :: row_indices_c(:)
    integer, intent(in), optional :: column_indices(:)
    type(c_ptr) :: column_indices_p
    integer(c_int64_t), allocatable, target :: column_indices_c(:)
    real(c_double), intent(in), optional, target :: values(*)
    type(c_ptr) :: values_p
    integer, intent(in) :: first_index
    type(rw_transfer), intent(out), target :: out
    integer :: rw_transfer_create_sparse
    row_indices_p = c_null_ptr
    if (present(row_indices)) allocate(row_indices_c(ubound(row_indices, 1) + 1), &
        source=[int(row_indices, c_int64_t), 0_c_int64_t])
    if (present(row_indices)) row_indices_p = c_loc(row_indices_c)
    column_indices_p = c_null_ptr
    if (present(column_indices)) allocate(column_indices_c(ubound(column_indices, 1) + 1), &
        source=[int(column_indices, c_int64_t), 0_c_int64_t])
    if (present(column_indices)) column_indices_p = c_loc(column_indices_c)
    values_p = c_null_ptr
    if (present(values)) values_p = c_loc(values)
    rw_transfer_create_sparse = int(rw_transfer_create_sparse_c(int(rows, c_int64_t), &
        int(columns, c_int64_t), int(count, c_int64_t), row_indices_p, column_indices_p, &
        values_p, int(first_index, c_int32_t), c_loc(out%handle)))
  end function
  recursive function rw_transfer_create_callbacks(rows, columns, rw_fn_apply, &
        rw_fn_apply_transposed, context, out)
    integer, intent(in) :: rows
    integer, intent(in) :: columns
    procedure(rw_transfer_fn), optional :: rw_fn_apply
    type(c_funptr) :: rw_fn_apply_p
    procedure(rw_transfer_fn), optional :: rw_fn_apply_transposed
    type(c_funptr) :: rw_fn_apply_transposed_p
    type(c_ptr), intent(in), optional :: context
    type(c_ptr) :: context_p
    type(rw_transfer), intent(out), target :: out
    integer :: rw_transfer_create_callbacks
    rw_fn_apply_p = c_null_funptr
    if (present(rw_fn_apply)) rw_fn_apply_p = c_funloc(rw_fn_apply)
    rw_fn_apply_transposed_p = c_null_funptr
    if (present(rw_fn_apply_transposed)) rw_fn_apply_transposed_p = c_funloc(rw_fn_apply_transposed)
    context_p = c_null_ptr
    if (present(context)) context_p = context
    rw_transfer_create_callbacks = int(rw_transfer_create_callbacks_c(int(rows, c_int64_t), &
        int(columns, c_int64_t), rw_fn_apply_p, rw_fn_apply_transposed_p, context_p, &
        c_loc(out%handle)))
  end function
  recursive function rw_transfer_create_grid(axes, fine_sizes, coarse_sizes, points, layout, out)
    integer, intent(in) :: axes
    integer, intent(in), optional :: fine_sizes(:)
    type(c_ptr) :: fine_sizes_p
    integer(c_int64_t), allocatable, target :: fine_sizes_c(:)
    integer, intent(in), optional :: coarse_sizes(:)
    type(c_ptr) :: coarse_sizes_p
    integer(c_int64_t), allocatable, target :: coarse_sizes_c(:)
    integer, intent(in) :: points
    integer, intent(in) :: layout
    type(rw_transfer), intent(out), target :: out
    integer :: rw_transfer_create_grid
    fine_sizes_p = c_null_ptr
    if (present(fine_sizes)) allocate(fine_sizes_c(ubound(fine_sizes, 1) + 1), &
        source=[int(fine_sizes, c_int64_t), 0_c_int64_t])
    if (present(fine_sizes)) fine_sizes_p = c_loc(fine_sizes_c)
    coarse_sizes_p = c_null_ptr
    if (present(coarse_sizes)) allocate(coarse_sizes_c(ubound(coarse_sizes, 1) + 1), &
        source=[int(coarse_sizes, c_int64_t), 0_c_int64_t])
    if (present(coarse_sizes)) coarse_sizes_p = c_loc(coarse_sizes_c)
    rw_transfer_create_grid = int(rw_transfer_create_grid_c(int(axes, c_int64_t), fine_sizes_p, &
        coarse_sizes_p, int(points, c_int32_t), int(layout, c_int32_t), c_loc(out%handle)))
  end function
  recursive function rw_transfer_apply(transfer, transposed, v_length, v, product_length, product)
    type(rw_transfer), intent(in) :: transfer
    integer, intent(in) :: transposed
    integer, intent(in) :: v_length
    real(c_double), intent(in), optional, target :: v(*)
    type(c_ptr) :: v_p
    integer, intent(in) :: product_length
    real(c_double), intent(inout), optional, target :: product(*)
    type(c_ptr) :: product_p
    integer :: rw_transfer_apply
    v_p = c_null_ptr
    if (present(v)) v_p = c_loc(v)
    product_p = c_null_ptr
    if (present(product)) product_p = c_loc(product)
    rw_transfer_apply = int(rw_transfer_apply_c(transfer%handle, int(transposed, c_int32_t), &
        int(v_length, c_int64_t), v_p, int(product_length, c_int64_t), product_p))
  end function
  recursive subroutine rw_transfer_destroy(transfer)
    type(rw_transfer), intent(inout) :: transfer
    call rw_transfer_destroy_c(transfer%handle)
    transfer%handle = c_null_ptr
  end subroutine
  recursive function rw_problem_add_level(problem, coarse, prolongation, restriction)
    type(rw_problem), intent(in) :: problem
    type(rw_problem), intent(in) :: coarse
    type(rw_transfer), intent(in) :: prolongation
    type(rw_transfer), intent(in) :: restriction
    integer :: rw_problem_add_level
    rw_problem_add_level = int(rw_problem_add_level_c(problem%handle, coarse%handle, &
        prolongation%handle, restriction%handle))
  end function
  recursive function rw_network_create(width_count, widths, activation, leak, biases, seed, out)
    integer, intent(in) :: width_count
    integer, intent(in), optional :: widths(:)
    type(c_ptr) :: widths_p
    integer(c_int64_t), allocatable, target :: widths_c(:)
    character(*), intent(in), optional :: activation
    type(c_ptr) :: activation_p
    character(kind=c_char), allocatable, target :: activation_c(:)
    real(c_double), intent(in) :: leak
    integer, intent(in) :: biases
    integer, intent(in) :: seed
    type(rw_network), intent(out), target :: out
    integer :: rw_network_create
    widths_p = c_null_ptr
    if (present(widths)) allocate(widths_c(ubound(widths, 1) + 1), source=[int(widths, &
        c_int64_t), 0_c_int64_t])
    if (present(widths)) widths_p = c_loc(widths_c)
    activation_p = c_null_ptr
    if (present(activation)) call to_c_text(activation, activation_c)
    if (present(activation)) activation_p = c_loc(activation_c)
    rw_network_create = int(rw_network_create_c(int(width_count, c_int64_t), widths_p, &
        activation_p, leak, int(biases, c_int32_t), int(seed, c_int64_t), c_loc(out%handle)))
  end function
  recursive subroutine rw_network_destroy(network)
    type(rw_network), intent(inout) :: network
    call rw_network_destroy_c(network%handle)
    network%handle = c_null_ptr
  end subroutine
  recursive function rw_network_initialize(network, seed)
    type(rw_network), intent(in) :: network
    integer, intent(in) :: seed
    integer :: rw_network_initialize
    rw_network_initialize = int(rw_network_initialize_c(network%handle, int(seed, c_int64_t)))
  end function
  recursive function rw_network_initialize_shallow(network, output_norm, seed)
    type(rw_network), intent(in) :: network
    real(c_double), intent(in) :: output_norm
    integer, intent(in) :: seed
    integer :: rw_network_initialize_shallow
    rw_network_initialize_shallow = int(rw_network_initialize_shallow_c(network%handle, &
        output_norm, int(seed, c_int64_t)))
  end function
  recursive function rw_network_freeze(network, layer, frozen)
    type(rw_network), intent(in) :: network
    integer, intent(in) :: layer
    integer, intent(in) :: frozen
    integer :: rw_network_freeze
    rw_network_freeze = int(rw_network_freeze_c(network%handle, int(layer, c_int64_t), &
        int(frozen, c_int32_t)))
  end function
  recursive function rw_network_count_parameters(network, parameters, unknowns)
    type(rw_network), intent(in) :: network
    integer, intent(inout), optional :: parameters
    type(c_ptr) :: parameters_p
    integer(c_int64_t), target :: parameters_c
    integer, intent(inout), optional :: unknowns
    type(c_ptr) :: unknowns_p
    integer(c_int64_t), target :: unknowns_c
    integer :: rw_network_count_parameters
    parameters_p = c_null_ptr
    if (present(parameters)) parameters_c = int(parameters, c_int64_t)
    if (present(parameters)) parameters_p = c_loc(parameters_c)
    unknowns_p = c_null_ptr
    if (present(unknowns)) unknowns_c = int(unknowns, c_int64_t)
    if (present(unknowns)) unknowns_p = c_loc(unknowns_c)
    rw_network_count_parameters = int(rw_network_count_parameters_c(network%handle, parameters_p, &
        unknowns_p))
    if (present(parameters)) parameters = narrowed(int(parameters_c, c_int64_t))
    if (present(unknowns)) unknowns = narrowed(int(unknowns_c, c_int64_t))
  end function
  recursive function rw_network_get_parameters(network, count, parameters)
    type(rw_network), intent(in) :: network
    integer, intent(in) :: count
    real(c_double), intent(inout), optional, target :: parameters(*)
    type(c_ptr) :: parameters_p
    integer :: rw_network_get_parameters
    parameters_p = c_null_ptr
    if (present(parameters)) parameters_p = c_loc(parameters)
    rw_network_get_parameters = int(rw_network_get_parameters_c(network%handle, int(count, &
        c_int64_t), parameters_p))
  end function
  recursive function rw_network_set_parameters(network, count, parameters)
    type(rw_network), intent(in) :: network
    integer, intent(in) :: count
    real(c_double), intent(in), optional, target :: parameters(*)
    type(c_ptr) :: parameters_p
    integer :: rw_network_set_parameters
    parameters_p = c_null_ptr
    if (present(parameters)) parameters_p = c_loc(parameters)
    rw_network_set_parameters = int(rw_network_set_parameters_c(network%handle, int(count, &
        c_int64_t), parameters_p))
  end function
  recursive function rw_network_predict(network, samples, input_count, inputs, output_count, &
        outputs, layout)
    type(rw_network), intent(in) :: network
    integer, intent(in) :: samples
    integer, intent(in) :: input_count
    real(c_double), intent(in), optional, target :: inputs(*)
    type(c_ptr) :: inputs_p
    integer, intent(in) :: output_count
    real(c_double), intent(inout), optional, target :: outputs(*)
    type(c_ptr) :: outputs_p
    integer, intent(in) :: layout
    integer :: rw_network_predict
    inputs_p = c_null_ptr
    if (present(inputs)) inputs_p = c_loc(inputs)
    outputs_p = c_null_ptr
    if (present(outputs)) outputs_p = c_loc(outputs)
    rw_network_predict = int(rw_network_predict_c(network%handle, int(samples, c_int64_t), &
        int(input_count, c_int64_t), inputs_p, int(output_count, c_int64_t), outputs_p, &
        int(layout, c_int32_t)))
  end function
  recursive function rw_network_fit(network, samples, input_count, inputs, output_count, targets, &
        layout, weight_decay)
    type(rw_network), intent(in) :: network
    integer, intent(in) :: samples
    integer, intent(in) :: input_count
    real(c_double), intent(in), optional, target :: inputs(*)
    type(c_ptr) :: inputs_p
    integer, intent(in) :: output_count
    real(c_double), intent(in), optional, target :: targets(*)
    type(c_ptr) :: targets_p
    integer, intent(in) :: layout
    real(c_double), intent(in) :: weight_decay
    integer :: rw_network_fit
    inputs_p = c_null_ptr
    if (present(inputs)) inputs_p = c_loc(inputs)
    targets_p = c_null_ptr
    if (present(targets)) targets_p = c_loc(targets)
    rw_network_fit = int(rw_network_fit_c(network%handle, int(samples, c_int64_t), &
        int(input_count, c_int64_t), inputs_p, int(output_count, c_int64_t), targets_p, &
        int(layout, c_int32_t), weight_decay))
  end function
  recursive function rw_network_create_problem(network, samples, input_count, inputs, &
        output_count, targets, layout, weight_decay, goal, standardize, out)
    type(rw_network), intent(in) :: network
    integer, intent(in) :: samples
    integer, intent(in) :: input_count
    real(c_double), intent(in), optional, target :: inputs(*)
    type(c_ptr) :: inputs_p
    integer, intent(in) :: output_count
    real(c_double), intent(in), optional, target :: targets(*)
    type(c_ptr) :: targets_p
    integer, intent(in) :: layout
    real(c_double), intent(in) :: weight_decay
    integer, intent(in) :: goal
    integer, intent(in) :: standardize
    type(rw_problem), intent(out), target :: out
    integer :: rw_network_create_problem
    inputs_p = c_null_ptr
    if (present(inputs)) inputs_p = c_loc(inputs)
    targets_p = c_null_ptr
    if (present(targets)) targets_p = c_loc(targets)
    rw_network_create_problem = int(rw_network_create_problem_c(network%handle, int(samples, &
        c_int64_t), int(input_count, c_int64_t), inputs_p, int(output_count, c_int64_t), &
        targets_p, int(layout, c_int32_t), weight_decay, int(goal, c_int32_t), int(standardize, &
        c_int32_t), c_loc(out%handle)))
  end function
  recursive function rw_network_get_start(problem, n, x0)
    type(rw_problem), intent(in) :: problem
    integer, intent(in) :: n
    real(c_double), intent(inout), optional, target :: x0(*)
    type(c_ptr) :: x0_p
    integer :: rw_network_get_start
    x0_p = c_null_ptr
    if (present(x0)) x0_p = c_loc(x0)
    rw_network_get_start = int(rw_network_get_start_c(problem%handle, int(n, c_int64_t), x0_p))
  end function
  recursive function rw_network_set_solution(network, problem, n, x)
    type(rw_network), intent(in) :: network
    type(rw_problem), intent(in) :: problem
    integer, intent(in) :: n
    real(c_double), intent(in), optional, target :: x(*)
    type(c_ptr) :: x_p
    integer :: rw_network_set_solution
    x_p = c_null_ptr
    if (present(x)) x_p = c_loc(x)
    rw_network_set_solution = int(rw_network_set_solution_c(network%handle, problem%handle, &
        int(n, c_int64_t), x_p))
  end function
  recursive function rw_problem_set_band(problem, lower, upper, rw_fn_band)
    type(rw_problem), intent(in) :: problem
    integer, intent(in) :: lower
    integer, intent(in) :: upper
    procedure(rw_band_fn), optional :: rw_fn_band
    type(c_funptr) :: rw_fn_band_p
    integer :: rw_problem_set_band
    rw_fn_band_p = c_null_funptr
    if (present(rw_fn_band)) rw_fn_band_p = c_funloc(rw_fn_band)
    rw_problem_set_band = int(rw_problem_set_band_c(problem%handle, int(lower, c_int64_t), &
        int(upper, c_int64_t), rw_fn_band_p))
  end function
  recursive function rw_problem_set_jacobian_products(problem, rw_fn_apply, rw_fn_apply_transposed)
    type(rw_problem), intent(in) :: problem
    procedure(rw_product_fn), optional :: rw_fn_apply
    type(c_funptr) :: rw_fn_apply_p
    procedure(rw_product_fn), optional :: rw_fn_apply_transposed
    type(c_funptr) :: rw_fn_apply_transposed_p
    integer :: rw_problem_set_jacobian_products
    rw_fn_apply_p = c_null_funptr
    if (present(rw_fn_apply)) rw_fn_apply_p = c_funloc(rw_fn_apply)
    rw_fn_apply_transposed_p = c_null_funptr
    if (present(rw_fn_apply_transposed)) rw_fn_apply_transposed_p = c_funloc(rw_fn_apply_transposed)
    rw_problem_set_jacobian_products = int(rw_problem_set_jacobian_products_c(problem%handle, &
        rw_fn_apply_p, rw_fn_apply_transposed_p))
  end function
  recursive function rw_problem_set_gram(problem, rw_fn_gram)
    type(rw_problem), intent(in) :: problem
    procedure(rw_gram_fn), optional :: rw_fn_gram
    type(c_funptr) :: rw_fn_gram_p
    integer :: rw_problem_set_gram
    rw_fn_gram_p = c_null_funptr
    if (present(rw_fn_gram)) rw_fn_gram_p = c_funloc(rw_fn_gram)
    rw_problem_set_gram = int(rw_problem_set_gram_c(problem%handle, rw_fn_gram_p))
  end function
  recursive function rw_problem_set_preconditioner(problem, rw_fn_setup, rw_fn_solve)
    type(rw_problem), intent(in) :: problem
    procedure(rw_preconditioner_setup_fn), optional :: rw_fn_setup
    type(c_funptr) :: rw_fn_setup_p
    procedure(rw_preconditioner_solve_fn), optional :: rw_fn_solve
    type(c_funptr) :: rw_fn_solve_p
    integer :: rw_problem_set_preconditioner
    rw_fn_setup_p = c_null_funptr
    if (present(rw_fn_setup)) rw_fn_setup_p = c_funloc(rw_fn_setup)
    rw_fn_solve_p = c_null_funptr
    if (present(rw_fn_solve)) rw_fn_solve_p = c_funloc(rw_fn_solve)
    rw_problem_set_preconditioner = int(rw_problem_set_preconditioner_c(problem%handle, &
        rw_fn_setup_p, rw_fn_solve_p))
  end function
  recursive function rw_problem_set_hessian_product(problem, rw_fn_hessian_product)
    type(rw_problem), intent(in) :: problem
    procedure(rw_action_fn), optional :: rw_fn_hessian_product
    type(c_funptr) :: rw_fn_hessian_product_p
    integer :: rw_problem_set_hessian_product
    rw_fn_hessian_product_p = c_null_funptr
    if (present(rw_fn_hessian_product)) rw_fn_hessian_product_p = c_funloc(rw_fn_hessian_product)
    rw_problem_set_hessian_product = int(rw_problem_set_hessian_product_c(problem%handle, &
        rw_fn_hessian_product_p))
  end function
  recursive function rw_problem_set_third_derivative(problem, rw_fn_third_derivative)
    type(rw_problem), intent(in) :: problem
    procedure(rw_action_fn), optional :: rw_fn_third_derivative
    type(c_funptr) :: rw_fn_third_derivative_p
    integer :: rw_problem_set_third_derivative
    rw_fn_third_derivative_p = c_null_funptr
    if (present(rw_fn_third_derivative)) rw_fn_third_derivative_p = c_funloc(rw_fn_third_derivative)
    rw_problem_set_third_derivative = int(rw_problem_set_third_derivative_c(problem%handle, &
        rw_fn_third_derivative_p))
  end function
  recursive function rw_pde_create_box(dimension, lower, upper, rw_fn_equation, out)
    integer, intent(in) :: dimension
    real(c_double), intent(in), optional, target :: lower(*)
    type(c_ptr) :: lower_p
    real(c_double), intent(in), optional, target :: upper(*)
    type(c_ptr) :: upper_p
    procedure(rw_pde_equation_fn), optional :: rw_fn_equation
    type(c_funptr) :: rw_fn_equation_p
    type(rw_pde), intent(out), target :: out
    integer :: rw_pde_create_box
    lower_p = c_null_ptr
    if (present(lower)) lower_p = c_loc(lower)
    upper_p = c_null_ptr
    if (present(upper)) upper_p = c_loc(upper)
    rw_fn_equation_p = c_null_funptr
    if (present(rw_fn_equation)) rw_fn_equation_p = c_funloc(rw_fn_equation)
    rw_pde_create_box = int(rw_pde_create_box_c(int(dimension, c_int64_t), lower_p, upper_p, &
        rw_fn_equation_p, c_loc(out%handle)))
  end function
  recursive function rw_pde_create_points(count, dimension, z, rw_fn_equation, out)
    integer, intent(in) :: count
    integer, intent(in) :: dimension
    real(c_double), intent(in), optional, target :: z(*)
    type(c_ptr) :: z_p
    procedure(rw_pde_equation_fn), optional :: rw_fn_equation
    type(c_funptr) :: rw_fn_equation_p
    type(rw_pde), intent(out), target :: out
    integer :: rw_pde_create_points
    z_p = c_null_ptr
    if (present(z)) z_p = c_loc(z)
    rw_fn_equation_p = c_null_funptr
    if (present(rw_fn_equation)) rw_fn_equation_p = c_funloc(rw_fn_equation)
    rw_pde_create_points = int(rw_pde_create_points_c(int(count, c_int64_t), int(dimension, &
        c_int64_t), z_p, rw_fn_equation_p, c_loc(out%handle)))
  end function
  recursive subroutine rw_pde_destroy(pde)
    type(rw_pde), intent(inout) :: pde
    call rw_pde_destroy_c(pde%handle)
    pde%handle = c_null_ptr
  end subroutine
  recursive function rw_pde_add_boundary(pde, count, dimension, z, normals)
    type(rw_pde), intent(in) :: pde
    integer, intent(in) :: count
    integer, intent(in) :: dimension
    real(c_double), intent(in), optional, target :: z(*)
    type(c_ptr) :: z_p
    real(c_double), intent(in), optional, target :: normals(*)
    type(c_ptr) :: normals_p
    integer :: rw_pde_add_boundary
    z_p = c_null_ptr
    if (present(z)) z_p = c_loc(z)
    normals_p = c_null_ptr
    if (present(normals)) normals_p = c_loc(normals)
    rw_pde_add_boundary = int(rw_pde_add_boundary_c(pde%handle, int(count, c_int64_t), &
        int(dimension, c_int64_t), z_p, normals_p))
  end function
  recursive function rw_pde_set_validation_points(pde, count, dimension, z)
    type(rw_pde), intent(in) :: pde
    integer, intent(in) :: count
    integer, intent(in) :: dimension
    real(c_double), intent(in), optional, target :: z(*)
    type(c_ptr) :: z_p
    integer :: rw_pde_set_validation_points
    z_p = c_null_ptr
    if (present(z)) z_p = c_loc(z)
    rw_pde_set_validation_points = int(rw_pde_set_validation_points_c(pde%handle, int(count, &
        c_int64_t), int(dimension, c_int64_t), z_p))
  end function
  recursive function rw_pde_add_condition(pde, part, rw_fn_condition)
    type(rw_pde), intent(in) :: pde
    integer, intent(in) :: part
    procedure(rw_pde_condition_fn), optional :: rw_fn_condition
    type(c_funptr) :: rw_fn_condition_p
    integer :: rw_pde_add_condition
    rw_fn_condition_p = c_null_funptr
    if (present(rw_fn_condition)) rw_fn_condition_p = c_funloc(rw_fn_condition)
    rw_pde_add_condition = int(rw_pde_add_condition_c(pde%handle, int(part, c_int64_t), &
        rw_fn_condition_p))
  end function
  recursive function rw_pde_set_guess(pde, rw_fn_guess)
    type(rw_pde), intent(in) :: pde
    procedure(rw_pde_guess_fn), optional :: rw_fn_guess
    type(c_funptr) :: rw_fn_guess_p
    integer :: rw_pde_set_guess
    rw_fn_guess_p = c_null_funptr
    if (present(rw_fn_guess)) rw_fn_guess_p = c_funloc(rw_fn_guess)
    rw_pde_set_guess = int(rw_pde_set_guess_c(pde%handle, rw_fn_guess_p))
  end function
  recursive function rw_pde_set_activation(pde, activation)
    type(rw_pde), intent(in) :: pde
    character(*), intent(in), optional :: activation
    type(c_ptr) :: activation_p
    character(kind=c_char), allocatable, target :: activation_c(:)
    integer :: rw_pde_set_activation
    activation_p = c_null_ptr
    if (present(activation)) call to_c_text(activation, activation_c)
    if (present(activation)) activation_p = c_loc(activation_c)
    rw_pde_set_activation = int(rw_pde_set_activation_c(pde%handle, activation_p))
  end function
  recursive function rw_pde_create_problem(pde, neurons, out)
    type(rw_pde), intent(in) :: pde
    integer, intent(in) :: neurons
    type(rw_problem), intent(out), target :: out
    integer :: rw_pde_create_problem
    rw_pde_create_problem = int(rw_pde_create_problem_c(pde%handle, int(neurons, c_int64_t), &
        c_loc(out%handle)))
  end function
  recursive function rw_pde_get_sizes(problem, m, n)
    type(rw_problem), intent(in) :: problem
    integer, intent(inout), optional :: m
    type(c_ptr) :: m_p
    integer(c_int64_t), target :: m_c
    integer, intent(inout), optional :: n
    type(c_ptr) :: n_p
    integer(c_int64_t), target :: n_c
    integer :: rw_pde_get_sizes
    m_p = c_null_ptr
    if (present(m)) m_c = int(m, c_int64_t)
    if (present(m)) m_p = c_loc(m_c)
    n_p = c_null_ptr
    if (present(n)) n_c = int(n, c_int64_t)
    if (present(n)) n_p = c_loc(n_c)
    rw_pde_get_sizes = int(rw_pde_get_sizes_c(problem%handle, m_p, n_p))
    if (present(m)) m = narrowed(int(m_c, c_int64_t))
    if (present(n)) n = narrowed(int(n_c, c_int64_t))
  end function
  recursive function rw_pde_start(solver)
    type(rw_solver), intent(in) :: solver
    integer :: rw_pde_start
    rw_pde_start = int(rw_pde_start_c(solver%handle))
  end function
  recursive function rw_pde_evaluate(problem, n, x, count, dimension, z, u, du, d2u)
    type(rw_problem), intent(in) :: problem
    integer, intent(in) :: n
    real(c_double), intent(in), optional, target :: x(*)
    type(c_ptr) :: x_p
    integer, intent(in) :: count
    integer, intent(in) :: dimension
    real(c_double), intent(in), optional, target :: z(*)
    type(c_ptr) :: z_p
    real(c_double), intent(inout), optional, target :: u(*)
    type(c_ptr) :: u_p
    real(c_double), intent(inout), optional, target :: du(*)
    type(c_ptr) :: du_p
    real(c_double), intent(inout), optional, target :: d2u(*)
    type(c_ptr) :: d2u_p
    integer :: rw_pde_evaluate
    x_p = c_null_ptr
    if (present(x)) x_p = c_loc(x)
    z_p = c_null_ptr
    if (present(z)) z_p = c_loc(z)
    u_p = c_null_ptr
    if (present(u)) u_p = c_loc(u)
    du_p = c_null_ptr
    if (present(du)) du_p = c_loc(du)
    d2u_p = c_null_ptr
    if (present(d2u)) d2u_p = c_loc(d2u)
    rw_pde_evaluate = int(rw_pde_evaluate_c(problem%handle, int(n, c_int64_t), x_p, int(count, &
        c_int64_t), int(dimension, c_int64_t), z_p, u_p, du_p, d2u_p))
  end function
  recursive function rw_quadratic_create_problem(m, n, a, b, c, layout, out)
    integer, intent(in) :: m
    integer, intent(in) :: n
    real(c_double), intent(in), optional, target :: a(*)
    type(c_ptr) :: a_p
    real(c_double), intent(in), optional, target :: b(*)
    type(c_ptr) :: b_p
    real(c_double), intent(in), optional, target :: c(*)
    type(c_ptr) :: c_p
    integer, intent(in) :: layout
    type(rw_problem), intent(out), target :: out
    integer :: rw_quadratic_create_problem
    a_p = c_null_ptr
    if (present(a)) a_p = c_loc(a)
    b_p = c_null_ptr
    if (present(b)) b_p = c_loc(b)
    c_p = c_null_ptr
    if (present(c)) c_p = c_loc(c)
    rw_quadratic_create_problem = int(rw_quadratic_create_problem_c(int(m, c_int64_t), int(n, &
        c_int64_t), a_p, b_p, c_p, int(layout, c_int32_t), c_loc(out%handle)))
  end function
  recursive function rw_quadratic_compute_lipschitz(problem, value)
    type(rw_problem), intent(in) :: problem
    real(c_double), intent(inout), optional, target :: value
    type(c_ptr) :: value_p
    integer :: rw_quadratic_compute_lipschitz
    value_p = c_null_ptr
    if (present(value)) value_p = c_loc(value)
    rw_quadratic_compute_lipschitz = int(rw_quadratic_compute_lipschitz_c(problem%handle, value_p))
  end function
  ! END GENERATED
end module

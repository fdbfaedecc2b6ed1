"""The C interface. Written by capi/generate_bindings.py: do not edit."""

# ruff: noqa: E501
# fmt: off
ROOTWARD_OK = 0
ROOTWARD_CONTINUE = 1
ROOTWARD_NO_ROOT_FOUND = 2
ROOTWARD_STALLED = 3
ROOTWARD_LIMIT_REACHED = 4
ROOTWARD_STOPPED = 5
ROOTWARD_EVALUATION_FAILED = 6
ROOTWARD_INVALID_ARGUMENT = -1
ROOTWARD_UNSUPPORTED = -2
ROOTWARD_OUT_OF_MEMORY = -3
ROOTWARD_INTERNAL_ERROR = -4
ROOTWARD_ROW_MAJOR = 101
ROOTWARD_COL_MAJOR = 102
ROOTWARD_OPTION_REAL = 0
ROOTWARD_OPTION_INT = 1
ROOTWARD_OPTION_STRING = 2
ROOTWARD_STATE_MEASURES = 3
ROOTWARD_STATE_COUNTS = 6
ROOTWARD_MODEL_LIPSCHITZ = -1
ROOTWARD_SPLIT_UNKNOWNS = 1
ROOTWARD_SPLIT_RESIDUALS = 2
ROOTWARD_SPLIT_BOTH = 3
ROOTWARD_REDUCE_SUM = 0
ROOTWARD_REDUCE_MAX = 1
ROOTWARD_NORMALIZE_NONE = 0
ROOTWARD_NORMALIZE_EXTRA_ROW = 1
ROOTWARD_NORMALIZE_EACH_STEP = 2
ROOTWARD_LEFT_END = 0
ROOTWARD_RIGHT_END = 1
ROOTWARD_GRID_INTERIOR = 0
ROOTWARD_GRID_VERTICES = 1
ROOTWARD_GRID_CELLS = 2
ROOTWARD_GRID_PERIODIC = 3
ROOTWARD_BIASES_NONE = 0
ROOTWARD_BIASES_ALL = 1
ROOTWARD_BIASES_HIDDEN = 2
ROOTWARD_FIT_AUTOMATIC = 0
ROOTWARD_FIT_INTERPOLATE = 1
ROOTWARD_FIT_REGRESS = 2
ROOTWARD_WHOLE_BOUNDARY = -1
ROOTWARD_NEURONS_FOR_AUTO = 0
ROOTWARD_NEURONS_FOR_TRAINING = -1

CALLBACKS: dict[str, tuple[str, list[str]]] = {
    "rw_residual_fn": ("int32_t", ["int64_t", "int64_t", "double*", "double*", "void*"]),
    "rw_jacobian_fn": ("int32_t", ["int64_t", "int64_t", "double*", "double*", "void*"]),
    "rw_objective_fn": ("int32_t", ["int64_t", "double*", "double*", "void*"]),
    "rw_gradient_fn": ("int32_t", ["int64_t", "double*", "double*", "void*"]),
    "rw_hessian_fn": ("int32_t", ["int64_t", "double*", "double*", "void*"]),
    "rw_monitor_fn": ("int32_t", ["rw_solver*", "void*"]),
    "rw_notify_fn": ("int32_t", ["void*"]),
    "rw_reduce_fn": ("int32_t", ["int64_t", "double*", "int32_t", "void*"]),
    "rw_curve_fn": ("int32_t", ["int64_t", "double*", "double*", "void*"]),
    "rw_linear_operator_fn": ("int32_t", ["int64_t", "int64_t", "double*", "double*", "void*"]),
    "rw_transfer_fn": ("int32_t", ["int64_t", "int64_t", "double*", "double*", "void*"]),
    "rw_band_fn": ("int32_t", ["int64_t", "int64_t", "int64_t", "double*", "double*", "void*"]),
    "rw_product_fn": ("int32_t", ["int64_t", "int64_t", "double*", "double*", "double*", "void*"]),
    "rw_gram_fn": ("int32_t", ["int64_t", "int64_t", "double*", "double*", "void*"]),
    "rw_preconditioner_setup_fn": ("int32_t", ["int64_t", "double*", "double*", "void*"]),
    "rw_preconditioner_solve_fn": ("int32_t", ["int64_t", "double*", "double*", "void*"]),
    "rw_action_fn": ("int32_t", ["int64_t", "double*", "double*", "double*", "void*"]),
    "rw_pde_equation_fn": ("int32_t", ["int64_t", "int64_t", "double*", "double*", "double*", "double*", "double*", "void*"]),
    "rw_pde_condition_fn": ("int32_t", ["int64_t", "int64_t", "double*", "double*", "double*", "double*", "void*"]),
    "rw_pde_guess_fn": ("int32_t", ["int64_t", "int64_t", "double*", "double*", "void*"]),
}

FUNCTIONS: dict[str, tuple[str, list[str]]] = {
    "rw_version": ("char*", []),
    "rw_status_name": ("char*", ["rw_status"]),
    "rw_last_error": ("char*", []),
    "rw_problem_create_roots": ("rw_status", ["int64_t", "int64_t", "rw_problem**"]),
    "rw_problem_create_least_squares": ("rw_status", ["int64_t", "int64_t", "rw_problem**"]),
    "rw_problem_create_minimization": ("rw_status", ["int64_t", "rw_problem**"]),
    "rw_problem_destroy": ("void", ["rw_problem*"]),
    "rw_problem_set_residual": ("rw_status", ["rw_problem*", "rw_residual_fn"]),
    "rw_problem_set_jacobian": ("rw_status", ["rw_problem*", "rw_jacobian_fn", "int32_t"]),
    "rw_problem_set_objective": ("rw_status", ["rw_problem*", "rw_objective_fn"]),
    "rw_problem_set_gradient": ("rw_status", ["rw_problem*", "rw_gradient_fn"]),
    "rw_problem_set_hessian": ("rw_status", ["rw_problem*", "rw_hessian_fn"]),
    "rw_solver_create": ("rw_status", ["rw_problem*", "char*", "rw_solver**"]),
    "rw_solver_destroy": ("void", ["rw_solver*"]),
    "rw_solver_set_user": ("rw_status", ["rw_solver*", "void*"]),
    "rw_solver_set_bounds": ("rw_status", ["rw_solver*", "int64_t", "double*", "double*"]),
    "rw_solver_set_monitor": ("rw_status", ["rw_solver*", "rw_monitor_fn", "void*"]),
    "rw_solver_set_real": ("rw_status", ["rw_solver*", "char*", "double"]),
    "rw_solver_set_int": ("rw_status", ["rw_solver*", "char*", "int64_t"]),
    "rw_solver_set_string": ("rw_status", ["rw_solver*", "char*", "char*"]),
    "rw_solver_start": ("rw_status", ["rw_solver*", "int64_t", "double*"]),
    "rw_solver_step": ("rw_status", ["rw_solver*"]),
    "rw_solver_solve": ("rw_status", ["rw_solver*"]),
    "rw_solver_get_x": ("rw_status", ["rw_solver*", "int64_t", "double*"]),
    "rw_solver_get_residual": ("rw_status", ["rw_solver*", "int64_t", "double*"]),
    "rw_solver_get_real": ("rw_status", ["rw_solver*", "char*", "double*"]),
    "rw_solver_get_int": ("rw_status", ["rw_solver*", "char*", "int64_t*"]),
    "rw_solver_get_string": ("rw_status", ["rw_solver*", "char*", "char**"]),
    "rw_monitor_print": ("int32_t", ["rw_solver*", "void*"]),
    "rw_option_count": ("int64_t", []),
    "rw_option_describe": ("rw_status", ["int64_t", "char**", "int32_t*", "char**", "char**", "char**", "char**"]),
    "rw_batch_solve": ("rw_status", ["rw_solver*", "int64_t", "int64_t", "double*", "int32_t", "int32_t*", "double*", "int64_t*", "double*", "void*", "int64_t"]),
    "rw_batch_index": ("int64_t", []),
    "rw_solver_get_state": ("rw_status", ["rw_solver*", "int64_t", "double*", "int64_t*", "char**"]),
    "rw_relay_create": ("rw_status", ["rw_problem*", "int64_t", "int64_t", "double*", "double*", "double*", "rw_notify_fn", "void*", "void*", "rw_relay**"]),
    "rw_relay_destroy": ("void", ["rw_relay*"]),
    "rw_relay_supply": ("rw_status", ["rw_relay*", "int64_t", "double*"]),
    "rw_relay_solve": ("rw_status", ["rw_relay*", "rw_solver*"]),
    "rw_problem_set_blocks": ("rw_status", ["rw_problem*", "int64_t", "int64_t*"]),
    "rw_solver_compute_block_radius": ("rw_status", ["rw_solver*", "int64_t", "double*", "double*"]),
    "rw_certificate_create": ("rw_status", ["rw_problem*", "void*", "int64_t", "double*", "double", "rw_certificate**"]),
    "rw_certificate_destroy": ("void", ["rw_certificate*"]),
    "rw_certificate_get": ("rw_status", ["rw_certificate*", "char*", "double*"]),
    "rw_certificate_get_rate": ("rw_status", ["rw_certificate*", "double", "double*"]),
    "rw_certificate_bound_width": ("rw_status", ["char*", "double", "int64_t", "int64_t", "double*", "int32_t", "double", "double*", "double*"]),
    "rw_problem_create_distributed_roots": ("rw_status", ["int64_t", "int64_t", "int32_t", "int32_t", "int32_t", "rw_reduce_fn", "void*", "rw_problem**"]),
    "rw_problem_create_distributed_least_squares": ("rw_status", ["int64_t", "int64_t", "int32_t", "int32_t", "int32_t", "rw_reduce_fn", "void*", "rw_problem**"]),
    "rw_problem_get_layout": ("rw_status", ["rw_problem*", "int64_t*", "int64_t*", "int64_t*", "int64_t*"]),
    "rw_solver_agree": ("rw_status", ["rw_solver*", "rw_status"]),
    "rw_eigenpairs_compute": ("rw_status", ["int64_t", "double*", "int64_t", "uint64_t", "double*", "double*"]),
    "rw_eigenpairs_create_problem": ("rw_status", ["int64_t", "double*", "int32_t", "int64_t", "double*", "rw_problem**"]),
    "rw_eigenpairs_extract": ("rw_status", ["rw_problem*", "int64_t", "double*", "double", "double*"]),
    "rw_solver_set_weights": ("rw_status", ["rw_solver*", "int64_t", "double*"]),
    "rw_solver_compute_covariance": ("rw_status", ["rw_solver*", "int64_t", "double*", "double*", "int64_t*"]),
    "rw_solver_check_derivatives": ("rw_status", ["rw_solver*", "int64_t", "double*", "double*", "int64_t*", "int64_t*"]),
    "rw_problem_set_groups": ("rw_status", ["rw_problem*", "int64_t", "int64_t*"]),
    "rw_knots_create_fit": ("rw_status", ["int64_t", "double*", "double*", "double*", "rw_knots**"]),
    "rw_knots_create_approximation": ("rw_status", ["rw_curve_fn", "rw_curve_fn", "double", "double", "rw_knots**"]),
    "rw_knots_create_equation": ("rw_status", ["rw_curve_fn", "double", "double", "rw_knots**"]),
    "rw_knots_destroy": ("void", ["rw_knots*"]),
    "rw_knots_set_diffusion": ("rw_status", ["rw_knots*", "double", "rw_curve_fn"]),
    "rw_knots_set_reaction": ("rw_status", ["rw_knots*", "double", "rw_curve_fn"]),
    "rw_knots_set_end": ("rw_status", ["rw_knots*", "int32_t", "double", "double", "double"]),
    "rw_knots_set_pins": ("rw_status", ["rw_knots*", "int64_t", "double*"]),
    "rw_knots_create_problem": ("rw_status", ["rw_knots*", "int64_t", "rw_problem**"]),
    "rw_knots_create_adaptive_problem": ("rw_status", ["rw_knots*", "double", "rw_problem**"]),
    "rw_knots_start": ("rw_status", ["rw_solver*"]),
    "rw_knots_get_spline": ("rw_status", ["rw_solver*", "int64_t", "double*", "double*", "double*"]),
    "rw_knots_evaluate": ("rw_status", ["int64_t", "double*", "double*", "int64_t", "double*", "double*"]),
    "rw_linear_solve": ("rw_status", ["int64_t", "int64_t", "double*", "int32_t", "double*", "double*"]),
    "rw_linear_create_problem": ("rw_status", ["int64_t", "int64_t", "double*", "int32_t", "double*", "rw_problem**"]),
    "rw_linear_create_operator_problem": ("rw_status", ["int64_t", "int64_t", "rw_linear_operator_fn", "rw_linear_operator_fn", "rw_linear_operator_fn", "double*", "rw_problem**"]),
    "rw_transfer_create_sparse": ("rw_status", ["int64_t", "int64_t", "int64_t", "int64_t*", "int64_t*", "double*", "int32_t", "rw_transfer**"]),
    "rw_transfer_create_callbacks": ("rw_status", ["int64_t", "int64_t", "rw_transfer_fn", "rw_transfer_fn", "void*", "rw_transfer**"]),
    "rw_transfer_create_grid": ("rw_status", ["int64_t", "int64_t*", "int64_t*", "int32_t", "int32_t", "rw_transfer**"]),
    "rw_transfer_apply": ("rw_status", ["rw_transfer*", "int32_t", "int64_t", "double*", "int64_t", "double*"]),
    "rw_transfer_destroy": ("void", ["rw_transfer*"]),
    "rw_problem_add_level": ("rw_status", ["rw_problem*", "rw_problem*", "rw_transfer*", "rw_transfer*"]),
    "rw_network_create": ("rw_status", ["int64_t", "int64_t*", "char*", "double", "int32_t", "uint64_t", "rw_network**"]),
    "rw_network_destroy": ("void", ["rw_network*"]),
    "rw_network_initialize": ("rw_status", ["rw_network*", "uint64_t"]),
    "rw_network_initialize_shallow": ("rw_status", ["rw_network*", "double", "uint64_t"]),
    "rw_network_freeze": ("rw_status", ["rw_network*", "int64_t", "int32_t"]),
    "rw_network_count_parameters": ("rw_status", ["rw_network*", "int64_t*", "int64_t*"]),
    "rw_network_get_parameters": ("rw_status", ["rw_network*", "int64_t", "double*"]),
    "rw_network_set_parameters": ("rw_status", ["rw_network*", "int64_t", "double*"]),
    "rw_network_predict": ("rw_status", ["rw_network*", "int64_t", "int64_t", "double*", "int64_t", "double*", "int32_t"]),
    "rw_network_fit": ("rw_status", ["rw_network*", "int64_t", "int64_t", "double*", "int64_t", "double*", "int32_t", "double"]),
    "rw_network_create_problem": ("rw_status", ["rw_network*", "int64_t", "int64_t", "double*", "int64_t", "double*", "int32_t", "double", "int32_t", "int32_t", "rw_problem**"]),
    "rw_network_get_start": ("rw_status", ["rw_problem*", "int64_t", "double*"]),
    "rw_network_set_solution": ("rw_status", ["rw_network*", "rw_problem*", "int64_t", "double*"]),
    "rw_problem_set_band": ("rw_status", ["rw_problem*", "int64_t", "int64_t", "rw_band_fn"]),
    "rw_problem_set_jacobian_products": ("rw_status", ["rw_problem*", "rw_product_fn", "rw_product_fn"]),
    "rw_problem_set_gram": ("rw_status", ["rw_problem*", "rw_gram_fn"]),
    "rw_problem_set_preconditioner": ("rw_status", ["rw_problem*", "rw_preconditioner_setup_fn", "rw_preconditioner_solve_fn"]),
    "rw_problem_set_hessian_product": ("rw_status", ["rw_problem*", "rw_action_fn"]),
    "rw_problem_set_third_derivative": ("rw_status", ["rw_problem*", "rw_action_fn"]),
    "rw_pde_create_box": ("rw_status", ["int64_t", "double*", "double*", "rw_pde_equation_fn", "rw_pde**"]),
    "rw_pde_create_points": ("rw_status", ["int64_t", "int64_t", "double*", "rw_pde_equation_fn", "rw_pde**"]),
    "rw_pde_destroy": ("void", ["rw_pde*"]),
    "rw_pde_add_boundary": ("rw_status", ["rw_pde*", "int64_t", "int64_t", "double*", "double*"]),
    "rw_pde_set_validation_points": ("rw_status", ["rw_pde*", "int64_t", "int64_t", "double*"]),
    "rw_pde_add_condition": ("rw_status", ["rw_pde*", "int64_t", "rw_pde_condition_fn"]),
    "rw_pde_set_guess": ("rw_status", ["rw_pde*", "rw_pde_guess_fn"]),
    "rw_pde_set_activation": ("rw_status", ["rw_pde*", "char*"]),
    "rw_pde_create_problem": ("rw_status", ["rw_pde*", "int64_t", "rw_problem**"]),
    "rw_pde_get_sizes": ("rw_status", ["rw_problem*", "int64_t*", "int64_t*"]),
    "rw_pde_start": ("rw_status", ["rw_solver*"]),
    "rw_pde_evaluate": ("rw_status", ["rw_problem*", "int64_t", "double*", "int64_t", "int64_t", "double*", "double*", "double*", "double*"]),
    "rw_quadratic_create_problem": ("rw_status", ["int64_t", "int64_t", "double*", "double*", "double*", "int32_t", "rw_problem**"]),
    "rw_quadratic_compute_lipschitz": ("rw_status", ["rw_problem*", "double*"]),
}

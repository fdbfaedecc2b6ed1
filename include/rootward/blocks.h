/* Minimisation by blocks of variables: the method "block-newton". See docs/block-newton.md. */
#ifndef ROOTWARD_BLOCKS_H
#define ROOTWARD_BLOCKS_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* Variables with the same label form a block. The labels are any integers, and are copied; a step
 * visits the blocks in increasing order of label. Other methods ignore them. */
ROOTWARD_API rw_status rw_problem_set_blocks(rw_problem* problem, int64_t n, const int64_t* labels);

/* The spectral radius of the Jacobian of one block step, at a stationary point x (NULL: the
 * solver's x). Below 1 the undamped iteration converges from nearby, and this is its rate. It is
 * infinite if the Hessian of a block is singular. It takes "step_size" into account, evaluates the
 * Hessian once, leaves a solve in progress as it is, and takes n up to 5000. */
ROOTWARD_API rw_status rw_solver_compute_block_radius(rw_solver* solver, int64_t n, const double* x,
                                                      double* radius);

#ifdef __cplusplus
}
#endif
#endif

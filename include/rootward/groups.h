/* Least squares on two levels, with no geometry: the method "multilevel". See
 * docs/multilevel-lm.md. */
#ifndef ROOTWARD_GROUPS_H
#define ROOTWARD_GROUPS_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* Variables with the same label, such as the weights of one neuron, are kept on the coarse level or
 * dropped together. All groups must be of one size, and list their variables in a like order.
 * A variable with a negative label is in no group, and is always kept. The labels are copied.
 * Without them each variable is a group of its own. Other methods ignore them. */
ROOTWARD_API rw_status rw_problem_set_groups(rw_problem* problem, int64_t n, const int64_t* labels);

#ifdef __cplusplus
}
#endif
#endif

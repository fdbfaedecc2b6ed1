#pragma once

#include "models/network/passes.h"
#include "models/network/training.h"

namespace rootward {

// One solver's passes over the training data, without the rows of weight decay. A wide problem
// keeps the factors of its whole Jacobian; a tall one goes through the samples in blocks.
class TrainingState final : public ModelState {
 public:
  explicit TrainingState(const Training& described);

  void errors(ConstVector x, Vector f);
  void apply(ConstVector x, ConstVector v, Vector product);
  void apply_transposed(ConstVector x, ConstVector u, Vector product);
  void jacobian(ConstVector x, Matrix entries);

  // Work that shares the pass of `gram`. Each part may be left empty.
  struct Extras {
    ConstVector row_weights;  // They multiply the rows of J in the Gram matrix.
    ConstVector u;
    Vector transposed_product;  // Receives J' u.
  };
  // The lower triangle of J J' if the problem is wide, and of J' J otherwise.
  void gram(ConstVector x, Matrix gram, const Extras& extras = {});

  const Training& training;

 private:
  // visit(first_row, rows), with factors_ evaluated at x on those rows.
  template <class Visit>
  void for_each_block(ConstVector x, Visit visit);

  Index forward_block_;
  Index factored_block_;
  ForwardPass forward_;
  FactoredJacobian factors_;
  Buffer factored_x_;  // Where factors_ holds every sample; NaN if nowhere.
  Buffer block_entries_;
};

}  // namespace rootward

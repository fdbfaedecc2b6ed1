#pragma once

#include "local_model/jacobian.h"

namespace rootward {

// A Jacobian known by its products: the user's, or differences of F along a vector.
class OperatorJacobian final : public Jacobian {
 public:
  explicit OperatorJacobian(const Environment& environment);

  void forget() override {}
  bool evaluate(ConstVector x, ConstVector f, Accuracy accuracy) override;
  void apply(ConstVector v, Vector out) override;
  void apply_transposed(ConstVector u, Vector out) override;
  bool has_transpose() const override { return problem_.apply_transposed != nullptr; }
  bool has_entries() const override { return false; }
  void row_sizes(ConstVector v, Vector out, bool is_thorough) override;
  void column_peaks(ConstVector weights, Vector out) override;
  void column_norms(Vector out) override;

  bool has_preconditioner() const { return problem_.preconditioner_solve != nullptr; }
  // out = M^-1 u.
  void precondition(ConstVector u, Vector out);
  // The lower triangle of the user's Gram matrix, with the weights applied if it is J J'.
  bool gram(bool is_wide, Matrix out);

 private:
  bool is_weighted() const { return !evaluator_.weighting.is_plain(); }
  bool call_product(const char* name, rw_product_fn product, ConstVector v, const Space& image,
                    Vector out);
  bool difference(ConstVector v, Vector out);
  bool difference_by(double h, ConstVector v, Vector out);

  const Problem& problem_;
  const Spaces& spaces_;
  const Bounds& bounds_;
  Evaluator& evaluator_;
  Accuracy accuracy_ = Accuracy::kForward;
  double reach_ = 0;  // The largest entry of a difference step; 0 until it is known.
  Buffer x_, f_, slopes_, point_, probe_, row_scratch_, other_side_;
};

}  // namespace rootward

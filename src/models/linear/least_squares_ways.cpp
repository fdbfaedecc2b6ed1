// Dense systems that are not square, or not regular.
#include "linalg/column_basis.h"
#include "linalg/lapack.h"
#include "linalg/pivoted_qr.h"
#include "local_model/factorization.h"
#include "models/linear/balance.h"
#include "models/linear/way.h"

namespace rootward {
namespace {

// The normal equations of the shorter side, for full rank and a moderate condition number.
class GramCholesky final : public Way {
 public:
  explicit GramCholesky(Coefficients& a)
      : Way(a),
        is_wide_(a.m < a.n),
        order_(std::min(a.m, a.n)),
        gram_{a.workspace(order_).data(), order_, order_},
        scales_(order_),
        short_vector_(order_) {}

  bool prepare() override {
    // Refinement must gain digits in spite of the squared condition number.
    constexpr double kLargestInverse = 1e11;
    const DenseCoefficients& a = a_.dense();
    ++a_.context().evaluator.counts.factorizations;
    gram_update(a.stored, is_wide_ ? a.op : flipped(a.op), Triangle::kUpper, gram_, 0);
    for (Index j = 0; j < order_; ++j) {
      if (!Space::is_safe_square(gram_(j, j))) return false;
      scales_[j] = 1 / std::sqrt(gram_(j, j));
    }
    mirror_triangle(gram_, Triangle::kUpper, scales_);
    a_.rows.set_uniform(1);
    if (is_wide_) copy(scales_, a_.rows.edit());
    const auto solve = [&](Vector v) { solve_cholesky(gram_, v); };
    return factor_cholesky(gram_) && estimate_norm(short_vector_, solve) <= kLargestInverse;
  }

  bool correct(ConstVector f, double /*reduction*/, Vector d) override {
    const Vector v = is_wide_ ? short_vector_ : d;
    is_wide_ ? copy(f, v) : a_.multiply(Op::kTranspose, f, v);
    multiply_entries(scales_, v, v);
    solve_cholesky(gram_, v);
    multiply_entries(scales_, v, v);
    if (is_wide_) a_.multiply(Op::kTranspose, v, d);
    return true;
  }

  Knowledge knowledge() const override {
    return is_wide_ ? Knowledge::kFullRowRank : Knowledge::kLeastSquares;
  }
  Index rank() const override { return order_; }

 private:
  bool is_wide_;
  Index order_;
  Matrix gram_;
  Buffer scales_, short_vector_;
};

// The balanced matrix shows the rank r, and splits A into L M with r columns and r rows:
//   B P = Q R,  L = diag(rows)^-1 Q,  M = R P' diag(columns)^-1.
// The pseudo-inverse is that of M times that of L, each taken in the user's own units.
class OrthogonalDecomposition final : public Way {
 public:
  explicit OrthogonalDecomposition(Coefficients& a)
      : Way(a), scaled_(a.m), reduced_(std::min(a.m, a.n)), projected_(std::min(a.m, a.n)) {}

  bool prepare() override {
    balance(a_);
    ++a_.context().evaluator.counts.factorizations;
    const Matrix balanced = whole_.reserve(a_.m, a_.n);
    a_.dense().op == Op::kPlain ? a_.scaled().copy_block(0, 0, balanced)
                                : a_.scaled().copy_transposed(balanced);
    whole_.factor();
    rank_ = whole_.rank();
    has_left_ = has_right_ = false;
    if (rank_ == a_.n || rank_ == 0) return true;
    const double basic_size = balanced_size();
    factor_right();
    has_right_ = true;
    // Wild units can magnify rounding errors until the shortest answer solves nothing.
    constexpr double kMostCancellation = 1e6;
    has_right_ = a_.columns.is_uniform() || balanced_size() <= kMostCancellation * basic_size;
    return true;
  }

  void drop_row_scaling() override {
    if (rank_ == 0) return;
    whole_.copy_basis(left_.reserve(a_.m, rank_));
    left_.factor_weighted(inverse(a_.rows, a_.m));
    has_left_ = true;
  }

  bool correct(ConstVector f, double /*reduction*/, Vector d) override {
    const Vector reduced = reduced_.first(rank_);
    if (has_left_) {
      left_.project(f, projected_.first(rank_));
      left_.back_substitute(projected_.first(rank_), reduced);
    } else {
      a_.rows.apply(f, scaled_);
      whole_.project(scaled_, reduced);
    }
    whole_.back_substitute(reduced, d);
    if (has_right_) {
      basis_.multiply(d, reduced);
      right_.solve_transposed(reduced, d);
    } else {
      a_.columns.apply(d, d);
    }
    return true;
  }

  Knowledge knowledge() const override {
    return rank_ == a_.m ? Knowledge::kFullRowRank : Knowledge::kLeastSquares;
  }
  Index rank() const override { return rank_; }
  bool has_least_norm() const override { return has_right_ || rank_ == a_.n || rank_ == 0; }

 private:
  // Of the answer for b, in the balanced unknowns.
  double balanced_size() {
    Buffer x(a_.n);
    correct(linear_system_of(a_.context().problem).b, 0, x);
    for (Index j = 0; j < a_.n; ++j) x[j] /= a_.columns[j];
    return norm(x);
  }

  // M is taken in the form [I N], where N says how the other columns depend on a basis.
  void factor_right() {
    basis_.dependence = whole_.eliminate(rank_);
    basis_.order.resize(a_.n);
    for (Index place = 0; place < a_.n; ++place) basis_.order[place] = whole_.column_at(place);
    const Diagonal weights = inverse(a_.columns, a_.n);
    if (!weights.is_uniform()) basis_.prefer_heavy_columns(weights.entries());
    basis_.write_transposed(right_.reserve(a_.n, rank_));
    right_.factor_weighted(weights);
  }

  static Diagonal inverse(const Diagonal& scaling, Index size) {
    Diagonal result(size);
    result.set_uniform(1 / scaling[0]);
    if (scaling.is_uniform()) return result;
    std::ranges::transform(scaling.entries(), result.edit().begin(),
                           [](double entry) { return 1 / entry; });
    return result;
  }

  PivotedQr whole_, left_, right_;
  ColumnBasis basis_;
  Index rank_ = 0;
  bool has_left_ = false;
  bool has_right_ = false;
  Buffer scaled_, reduced_, projected_;
};

}  // namespace

std::unique_ptr<Way> make_gram_cholesky(Coefficients& a) {
  return std::make_unique<GramCholesky>(a);
}

std::unique_ptr<Way> make_orthogonal_decomposition(Coefficients& a) {
  return std::make_unique<OrthogonalDecomposition>(a);
}

}  // namespace rootward

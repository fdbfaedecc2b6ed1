#include "models/linear/balance.h"

#include "linalg/sparse_matrix.h"

namespace rootward {
namespace {

// The normal equations of: minimise the sum of (log |a_ij| - r_i - c_j)^2 over the entries that are
// not zero. Curtis and Reid, "On the automatic scaling of matrices for Gaussian elimination".
// b is one more column. The unknowns are r and then c, times the roots of their entry counts.
class LogarithmicFit final : private LinearMap {
 public:
  LogarithmicFit(const Table& a, ConstVector b)
      : m_(a.rows),
        pattern_(m_, a.columns + 1, 0),
        weights_(m_ + a.columns + 1),
        sums_(weights_),
        scratch_(weights_) {
    for (Index i = 0; i < m_; ++i) {
      for (Index j = 0; j <= a.columns; ++j) {
        const double entry = j < a.columns ? a(i, j) : b[i];
        if (entry == 0) continue;
        pattern_.add(j, 1);
        const double logarithm = std::log2(std::abs(entry));
        for (const Index k : {i, m_ + j}) {
          ++weights_[k];
          sums_[k] += logarithm;
        }
      }
      pattern_.end_row();
    }
    for (double& weight : weights_) weight = weight > 0 ? 1 / std::sqrt(weight) : 0;
    multiply_entries(weights_, sums_, sums_);
  }

  // 2^r and then 2^c.
  std::vector<double> sizes() {
    const Space space(length(sums_));
    std::vector<double> result(sums_.size());
    Minres(space).solve(*this, sums_, result, {1e-8, 2 * space.size()});
    for (Index k = 0; k < space.size(); ++k) result[k] = std::exp2(result[k] * weights_[k]);
    return result;
  }

 private:
  void apply(ConstVector v, Vector out) override {
    const Vector scaled = scratch_;
    multiply_entries(weights_, v, scaled);
    pattern_.multiply(Op::kPlain, scaled.subspan(m_), out.first(m_));
    pattern_.multiply(Op::kTranspose, scaled.first(m_), out.subspan(m_));
    multiply_entries(weights_, out, out);
    add_scaled(1, v, out);
  }
  void apply_transposed(ConstVector u, Vector out) override { apply(u, out); }

  Index m_;
  SparseMatrix pattern_;
  std::vector<double> weights_, sums_, scratch_;
};

}  // namespace

void balance(Coefficients& a) {
  a.equilibrate();
  if (a.rows.is_uniform() && a.columns.is_uniform()) return;
  const DenseCoefficients& dense = a.dense();
  const Table table{dense.stored.data, a.m, a.n, dense.op == Op::kTranspose};
  std::vector<double> sizes =
      LogarithmicFit(table, linear_system_of(a.context().problem).b).sizes();
  const Vector rows = Vector(sizes).first(a.m);
  const Vector columns = Vector(sizes).subspan(a.m, a.n);
  invert_sizes(rows, kEvenSizes, a.rows);
  invert_sizes(columns, kEvenSizes, a.columns);
  // Negligible entries, as in a kernel matrix, mislead the fit; the others then tower over it.
  constexpr double kTowering = 1e4;
  for (Index j = 0; j < a.n; ++j) columns[j] = a.columns[j];
  weighted_row_peaks(dense.stored, dense.op, columns, rows);
  a.rows.apply(rows, rows);
  if (!(max_abs(rows) <= kTowering)) a.equilibrate();
}

}  // namespace rootward

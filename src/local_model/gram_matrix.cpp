#include "local_model/gram_matrix.h"

#include "linalg/narrow_gram.h"

namespace rootward {
namespace {

constexpr Index kSmallestFloat = 32;

// The panel should stay in the second-level cache.
Index panel_length(Index order, Index long_side) {
  if (order <= 16) return std::clamp<Index>(long_side, 1, 256);
  return std::clamp<Index>(long_side, 1,
                           std::clamp<Index>(32768 / std::max<Index>(order, 1) / 8 * 8, 512, 1024));
}

// gram += op(panel) op(panel)', and gradient += op(panel) f.
void add_panel(Matrix panel, Op op, ConstVector f, Matrix gram, Vector gradient) {
  if (op == Op::kTranspose && gram.rows <= kNarrowGram)
    return add_narrow_gram(panel, f, gram, gradient);
  gram_update(panel, op, Triangle::kUpper, gram, 1);
  if (!f.empty()) multiply(panel, op, f, gradient, 1, 1);
}

}  // namespace

GramBuilder::GramBuilder(const DenseJacobian& jacobian, Index m, Index n, Index order)
    : jacobian_(jacobian),
      panel_length_(panel_length(order, std::max(m, n))),
      panel_(panel_length_ * order) {
  if (order >= kSmallestFloat && m != n) {
    float_panel_.resize(panel_length_ * order);
    float_gram_.resize(order * order);
  }
}

// gram = op(source) op(source)'.
template <class T>
void GramBuilder::accumulate(const ScaledMatrix& source, Op op, T* panel,
                             MatrixView<T> gram) const {
  const Index total = op == Op::kPlain ? source.matrix.columns : source.matrix.rows;
  std::fill_n(gram.data, gram.rows * gram.columns, T{0});
  for (Index start = 0; start < total; start += panel_length_) {
    const Index count = std::min(panel_length_, total - start);
    const auto block = op == Op::kPlain ? MatrixView<T>{panel, gram.rows, count}
                                        : MatrixView<T>{panel, count, gram.rows};
    source.copy_block(op == Op::kPlain ? 0 : start, op == Op::kPlain ? start : 0, block);
    if constexpr (std::is_same_v<T, float>) {
      gram_update(block, op, Triangle::kUpper, gram, 1);
    } else {
      add_panel(block, op, {}, gram, {});
    }
  }
}

void GramBuilder::build(const Diagonal& rows, const Diagonal& columns, bool is_wide, bool in_float,
                        Matrix gram) {
  const ScaledMatrix source = jacobian_.scaled(rows, columns);
  const Op op = is_wide ? jacobian_.op() : flipped(jacobian_.op());
  if (!in_float || length(float_gram_) == 0) return accumulate(source, op, panel_.data(), gram);
  accumulate(source, op, float_panel_.data(), {float_gram_.data(), gram.rows, gram.columns});
  std::ranges::copy(float_gram_, gram.data);
}

void GramBuilder::build_normal_equations(ConstVector f, Matrix gram, Vector gradient) {
  const Index order = gram.rows;
  const Matrix stored = jacobian_.stored();
  fill(view(gram.data, order * order), 0);
  fill(gradient, 0);
  for (Index start = 0; start < length(f); start += panel_length_) {
    const Index count = std::min(panel_length_, length(f) - start);
    Op op = flipped(jacobian_.op());
    Matrix block = op == Op::kPlain ? stored.block(0, start, order, count)
                                    : stored.block(start, 0, count, order);
    if (op == Op::kPlain && order <= kNarrowGram) {
      const Matrix turned{panel_.data(), count, order};
      transpose(block, turned);
      block = turned;
      op = Op::kTranspose;
    }
    add_panel(block, op, f.subspan(start, count), gram, gradient);
  }
}

}  // namespace rootward

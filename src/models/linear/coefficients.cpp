#include "models/linear/coefficients.h"

#include <bit>

#include "linalg/fused_products.h"

namespace rootward {
namespace {

constexpr Index kMostCollectedEntries = Index{1} << 24;

// A power of two that takes `size` to between 1/2 and 1.
double inverse_power_of_two(double size) {
  constexpr std::uint64_t kExponentBits = 0x7ff0'0000'0000'0000;
  const auto bits = std::bit_cast<std::uint64_t>(std::clamp(size, 0x1p-1000, 0x1p1000));
  return 0.5 / std::bit_cast<double>(bits & kExponentBits);
}

}  // namespace

void invert_sizes(ConstVector sizes, double evenness, Diagonal& scaling) {
  const double largest = max_abs(sizes);
  const auto is_even = [&](double size) { return size == 0 || size >= largest / evenness; };
  if (std::ranges::all_of(sizes, is_even)) {
    return scaling.set_uniform(largest > 0 ? inverse_power_of_two(largest) : 1);
  }
  const Vector entries = scaling.edit();
  for (Index i = 0; i < length(sizes); ++i) {
    entries[i] = inverse_power_of_two(sizes[i] > 0 ? sizes[i] : largest);
  }
}

Coefficients::Coefficients(Context& context)
    : m(context.problem.m),
      n(context.problem.n),
      rows(m),
      columns(n),
      context_(context),
      system_(linear_system_of(context.problem)),
      row_scratch_(m),
      column_scratch_(n),
      probe_(std::max(m, n)),
      image_(std::max(m, n)) {}

void Coefficients::start() {
  collected_.stored = {};
  column_peaks_.resize(0);
  drop_scaling();
}

void Coefficients::drop_scaling() {
  rows.set_uniform(1);
  columns.set_uniform(1);
}

bool Coefficients::can_be_dense() const { return !is_operator() || m * n <= kMostCollectedEntries; }

const DenseCoefficients& Coefficients::dense() {
  if (!is_operator()) return system_.dense;
  if (collected_.exists()) return collected_;
  entries_.resize(m * n);
  const bool by_rows = m < n;
  const Matrix stored{entries_.data(), std::max(m, n), std::min(m, n)};
  const Vector unit = probe_.first(stored.columns);
  fill(unit, 0);
  for (Index j = 0; j < stored.columns; ++j) {
    unit[j] = 1;
    multiply(by_rows ? Op::kTranspose : Op::kPlain, unit, stored.column(j));
    unit[j] = 0;
  }
  return collected_ = DenseCoefficients({entries_.data(), m, n, by_rows});
}

ScaledMatrix Coefficients::scaled() {
  const DenseCoefficients& a = dense();
  if (a.op == Op::kPlain) return {a.stored, rows, columns};
  return {a.stored, columns, rows};
}

Vector Coefficients::workspace(Index order) {
  require_memory(static_cast<double>(m * n + order * order), "the factors of this matrix",
                 "give it as an operator");
  workspace_.resize(order * order);
  return workspace_;
}

void Coefficients::require_value(bool has_value) {
  if (has_value) return;
  fail(Status::kEvaluationFailed, "%s; a linear operator must have a value everywhere",
       context_.evaluator.fault().text());
}

void Coefficients::multiply(Op op, ConstVector v, Vector out) {
  Evaluator& evaluator = context_.evaluator;
  ++evaluator.counts.products;
  if (!is_operator()) {
    evaluator.check_time();
    const DenseCoefficients& a = system_.dense;
    return rootward::multiply(a.stored, op == Op::kPlain ? a.op : flipped(a.op), v, out);
  }
  if (!all_finite(v)) return fill(out, kNaN);
  const rw_product_fn product =
      op == Op::kPlain ? context_.problem.apply : context_.problem.apply_transposed;
  require_value(evaluator.call(
      op == Op::kPlain ? "product" : "transposed product", out,
      [&](void* user) { return product(m, n, nullptr, v.data(), out.data(), user); }));
}

void Coefficients::multiply_with_terms(ConstVector v, Vector product, Vector terms) {
  if (!is_operator() || collected_.exists()) {
    rootward::multiply_with_terms(dense().stored, dense().op, v, product, terms);
    if (is_operator()) return multiply(Op::kPlain, v, product);
    ++context_.evaluator.counts.products;
    return;
  }
  fill(terms, 0);
  for (const std::uint64_t seed : {1, 2, 3}) {
    fill_with_pattern(Space(n), seed, column_scratch_);
    multiply_entries(column_scratch_, v, column_scratch_);
    multiply(Op::kPlain, column_scratch_, product);
    for (Index i = 0; i < m; ++i) terms[i] += std::abs(product[i]);
  }
  multiply(Op::kPlain, v, product);
}

void Coefficients::estimate_row_norms(Op op, Vector norms) {
  const Vector probe = probe_.first(op == Op::kPlain ? n : m);
  const Vector image = image_.first(length(norms));
  fill(norms, 0);
  for (const std::uint64_t seed : {1, 2, 3, 4}) {
    fill_with_pattern(Space(length(probe)), seed, probe);
    op == Op::kPlain ? apply(probe, image) : apply_transposed(probe, image);
    for (Index i = 0; i < length(norms); ++i) norms[i] = std::max(norms[i], std::abs(image[i]));
  }
}

double Coefficients::estimate_norm(int iterations) {
  const Vector v = probe_.first(n);
  const Vector u = image_.first(m);
  fill_with_pattern(Space(n), 0, v);
  double size = norm(v);
  for (int k = 0; k < iterations && size > 0; ++k) {
    scale(1 / size, v, v);
    apply(v, u);
    size = norm(u);
    if (size == 0) break;
    scale(1 / size, u, u);
    apply_transposed(u, v);
    size = norm(v);
  }
  return size;
}

void Coefficients::equilibrate() {
  const DenseCoefficients& a = dense();
  invert_sizes(a.row_norms, kEvenSizes, rows);
  if (length(column_peaks_) == 0) {
    column_peaks_.resize(n);
    for (Index i = 0; i < m; ++i) row_scratch_[i] = rows[i];
    weighted_row_peaks(a.stored, flipped(a.op), row_scratch_, column_peaks_);
  }
  invert_sizes(column_peaks_, kEvenSizes, columns);
}

void Coefficients::apply(ConstVector v, Vector out) {
  const bool is_plain = columns.is_uniform() && columns.value() == 1;
  if (!is_plain) columns.apply(v, column_scratch_);
  multiply(Op::kPlain, is_plain ? v : column_scratch_, out);
  if (!rows.is_uniform() || rows.value() != 1) rows.apply(out, out);
}

void Coefficients::apply_transposed(ConstVector u, Vector out) {
  rows.apply(u, row_scratch_);
  multiply(Op::kTranspose, row_scratch_, out);
  columns.apply(out, out);
}

// With a preconditioner the columns are not scaled.
void Coefficients::precondition(ConstVector v, Vector out) {
  const rw_preconditioner_solve_fn solve = context_.problem.preconditioner_solve;
  if (solve == nullptr) return copy(v, out);
  for (Index i = 0; i < m; ++i) row_scratch_[i] = v[i] / rows[i];
  require_value(context_.evaluator.call("preconditioner", out, [&](void* user) {
    return solve(n, row_scratch_.data(), out.data(), user);
  }));
}

}  // namespace rootward

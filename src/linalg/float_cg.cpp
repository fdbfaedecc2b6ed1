#include "linalg/float_cg.h"

#include "linalg/simd.h"

namespace rootward {
namespace {

// image += S projection for Count columns, first setting projection = S' search if there is one.
template <int Count>
void pass_columns(MatrixView<float> s, Index first, const float* search, float* projection,
                  float* image) {
  const auto column = [&](int k) { return s.data + (first + k % Count) * s.stride; };
  const float *a = column(0), *b = column(1), *c = column(2), *d = column(3);
  if (search != nullptr) {
    float along_a = 0, along_b = 0, along_c = 0, along_d = 0;
#pragma omp simd reduction(+ : along_a, along_b, along_c, along_d)
    for (Index i = 0; i < s.rows; ++i) {
      along_a += a[i] * search[i];
      along_b += b[i] * search[i];
      along_c += c[i] * search[i];
      along_d += d[i] * search[i];
    }
    std::copy_n(std::array{along_a, along_b, along_c, along_d}.begin(), Count, projection + first);
  }
  std::array<float, 4> weights{};
  std::copy_n(projection + first, Count, weights.begin());
#pragma omp simd
  for (Index i = 0; i < s.rows; ++i)
    image[i] += weights[0] * a[i] + weights[1] * b[i] + weights[2] * c[i] + weights[3] * d[i];
}

void pass(MatrixView<float> s, const float* search, float* projection, float* image) {
  std::fill_n(image, s.rows, 0.0F);
  vectorized([=] {
    Index j = 0;
    for (; j + 4 <= s.columns; j += 4) pass_columns<4>(s, j, search, projection, image);
    for (; j < s.columns; ++j) pass_columns<1>(s, j, search, projection, image);
  });
}

double squared_norm(const Array<float>& values) {
  return sum_over(length(values), [data = values.data()](Index i) { return square(data[i]); });
}

}  // namespace

FloatCg::FloatCg(Index order, Vector storage)
    : matrix_{reinterpret_cast<float*>(storage.data()), order, order},
      search_(order),
      image_(order),
      projection_(order),
      residual_(order) {}

// For S itself this is Craig's method, S S' z = b with x = S' z; for S' it is S S' x = S b.
bool FloatCg::solve(Op op, ConstVector b, Vector x, const KrylovGoal& goal) {
  const Index n = matrix_.rows;
  const double unit = std::max(max_abs(b), 1e-300);
  Array<float>& scaled_b = op == Op::kPlain ? residual_ : projection_;
  for (Index i = 0; i < n; ++i) scaled_b[i] = static_cast<float>(b[i] * (1 / unit));
  if (op == Op::kTranspose) pass(matrix_, nullptr, projection_.data(), residual_.data());
  std::ranges::copy(residual_, search_.begin());
  fill(x, 0);

  const double initial = squared_norm(residual_);
  double remaining = initial;
  for (Index iterations = 0; !(remaining <= square(goal.tolerance) * initial); ++iterations) {
    if (goal.is_out_of_reach(std::sqrt(remaining / initial), iterations)) return false;
    pass(matrix_, search_.data(), projection_.data(), image_.data());
    const double step = remaining / squared_norm(projection_);
    const Array<float>& direction = op == Op::kPlain ? projection_ : search_;
    for (Index i = 0; i < n; ++i) x[i] += step * unit * direction[i];
    for (Index i = 0; i < n; ++i) residual_[i] -= static_cast<float>(step) * image_[i];
    const double before = std::exchange(remaining, squared_norm(residual_));
    const auto memory = static_cast<float>(remaining / before);
    for (Index i = 0; i < n; ++i) search_[i] = residual_[i] + memory * search_[i];
  }
  return true;
}

}  // namespace rootward

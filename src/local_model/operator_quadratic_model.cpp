#include "local_model/operator_quadratic_model.h"

#include "base/random.h"
#include "linalg/simd.h"

namespace rootward {
namespace {

struct Sums {
  double first = 0;
  double second = 0;
};

// s += t d and r += t w. The model's gradient is r + shift s: returns its square, and its product
// with the one before.
Sums advance(double t, double old_shift, double shift, const double* d, const double* w,
             const double* old_r, double* r, Vector s) {
  return vectorized([=] {
    double squares = 0;
    double overlap = 0;
#pragma omp simd reduction(+ : squares, overlap) simdlen(16)
    for (Index j = 0; j < length(s); ++j) {
      const double before = old_r[j] + old_shift * s[j];
      s[j] += t * d[j];
      r[j] = old_r[j] + t * w[j];
      const double after = r[j] + shift * s[j];
      squares += after * after;
      overlap += after * before;
    }
    return Sums{squares, overlap};
  });
}

// d = beta d - (r + shift s). Returns d.d and s.d.
Sums turn(double beta, double shift, const double* r, const double* s, Vector d) {
  return vectorized([=] {
    double dd = 0;
    double sd = 0;
#pragma omp simd reduction(+ : dd, sd) simdlen(16)
    for (Index j = 0; j < length(d); ++j) {
      d[j] = beta * d[j] - (r[j] + shift * s[j]);
      dd += d[j] * d[j];
      sd += s[j] * d[j];
    }
    return Sums{dd, sd};
  });
}

}  // namespace

// Polak-Ribiere conjugate gradients on the cubic model, with exact line searches. Without a weight
// this is the linear method. `gradient` may be residual_.
OperatorQuadraticModel::Descent OperatorQuadraticModel::descend(ConstVector gradient, double weight,
                                                                Effort effort, Vector step) {
  fill(step, 0);
  scale(-1, gradient, direction_);
  double squares = dot(gradient, gradient);  // Of the model's gradient.
  const double target = square(effort.tolerance) * squares;
  double dd = squares;
  double sd = 0;
  double ss = 0;
  double shift = 0;
  Descent result;
  for (Index iteration = 1; squares > target && dd < kInfinity; ++iteration) {
    apply(direction_, product_);
    const double curvature = dot(direction_, product_);
    const double slope = -squares - shift * sd;  // Of the Taylor polynomial.
    const auto square_at = [&](double t) { return std::max(ss + t * (2 * sd + t * dd), 0.0); };
    double t = squares / curvature;
    if (weight > 0) {
      const double reach = std::sqrt(squares / dd / weight / std::sqrt(dd));
      t = first_minimum(curvature > 0 ? std::min(t, reach) : reach, [&](double at) {
        return slope + at * curvature + weight * std::sqrt(square_at(at)) * (sd + at * dd);
      });
    } else if (!(curvature > 0)) {
      result.met_negative_curvature = true;
      break;
    }
    if (!(t > 0 && square_at(t) < kInfinity)) break;
    result.step.decrease -= t * (slope + t * curvature / 2);
    ss = square_at(t);
    if (iteration >= effort.iterations) {
      add_scaled(t, direction_, step);
      break;
    }
    const double old_shift = std::exchange(shift, weight * std::sqrt(ss));
    const Sums sums =
        advance(t, old_shift, shift, direction_.data(), product_.data(),
                iteration == 1 ? gradient.data() : residual_.data(), residual_.data(), step);
    const double beta = std::max(sums.first - (weight > 0 ? sums.second : 0), 0.0) / squares;
    squares = sums.first;
    const Sums lengths = turn(beta, shift, residual_.data(), step.data(), direction_);
    dd = lengths.first;
    sd = lengths.second;
  }
  result.step.length = std::sqrt(ss);
  return result;
}

ConstVector OperatorQuadraticModel::scaled_gradient() {
  if (scale_.empty()) return site_.gradient;
  rescale(site_.gradient, residual_);
  return residual_;
}

bool OperatorQuadraticModel::newton_step(Effort effort, Vector step) {
  const bool has_length = descend(scaled_gradient(), 0, effort, step).step.length > 0;
  rescale(has_length ? ConstVector(step) : ConstVector(direction_), step);
  return has_length;
}

ModelStep OperatorQuadraticModel::cubic_step(double weight, Effort effort, Vector step) {
  const ModelStep result = descend(scaled_gradient(), weight, effort, step).step;
  rescale(step, step);
  return result;
}

// Until conjugate gradients meet negative curvature, they cannot shrink the residual's part along
// an eigenvector that has it. From a random residual, convergence thus rules one out.
bool OperatorQuadraticModel::find_negative_curvature(Index iterations, Vector direction) {
  const RandomStream random(2);
  for (Index j = 0; j < n_; ++j) {
    residual_[j] = scale_.empty() || scale_[j] != 0 ? random.pattern(j) : 0;
  }
  const Effort effort{1e-3 / std::sqrt(static_cast<double>(n_)), iterations};
  if (!descend(residual_, 0, effort, direction).met_negative_curvature) return false;
  rescale(direction_, direction);
  return true;
}

// Sinkhorn's iteration, with the size of each row estimated from products with random signs.
void OperatorQuadraticModel::equilibrate(ConstVector sizes, Vector scale) {
  constexpr int kRounds = 3;
  constexpr int kSamples = 4;
  copy(sizes, scale);
  for (int round = 0; round < kRounds; ++round) {
    fill(residual_, 0);
    for (int sample = 0; sample < kSamples; ++sample) {
      const RandomStream random(round * kSamples + sample);
      for (Index j = 0; j < n_; ++j) direction_[j] = scale[j] * random.pattern(j);
      if (!objective_.hessian_product(site_, direction_, product_)) continue;
      for (Index j = 0; j < n_; ++j) residual_[j] += std::abs(product_[j]) / kSamples;
    }
    // Rows without curvature follow the others' mean change.
    double log_sum = 0;
    Index count = 0;
    for (Index j = 0; j < n_; ++j) {
      residual_[j] = 1 / std::sqrt(residual_[j] * scale[j]);
      if (!std::isnormal(residual_[j])) continue;
      log_sum += std::log(residual_[j]);
      ++count;
    }
    const double mean = count > 0 ? std::exp(log_sum / static_cast<double>(count)) : 1;
    for (Index j = 0; j < n_; ++j) scale[j] *= std::isnormal(residual_[j]) ? residual_[j] : mean;
  }
}

}  // namespace rootward

// The factorisations and Krylov solvers, each against the explicit pseudo-inverse.
#include <gtest/gtest.h>

#include "linalg/band.h"
#include "linalg/damped_qr.h"
#include "linalg/krylov.h"
#include "linalg/lapack.h"
#include "problems/random_system.h"

namespace problems {
namespace {

using rootward::Op;

rootward::Matrix view(Dense& a) { return {a.entries.data(), a.rows, a.columns}; }
double gap(const Vector& found, const Vector& expected) {
  return distance(found, expected) / norm(expected);
}

// On each side of the orders at which inline code gives way to LAPACK, or to its next block.
constexpr std::array kOrders{1, 2, 16, 17, 24, 25, 32, 33, 40, 41, 70};

TEST(Factorizations, LuAndCholeskySolveAndRefuse) {
  for (const int n : kOrders) {
    const Dense a = random_matrix(n, n, 100, n);
    const Vector x = Random(n).normals(n);
    Dense factors = a;
    std::vector<int32_t> pivots(n);
    ASSERT_TRUE(rootward::factor_lu(view(factors), pivots));
    for (const Op op : {Op::kPlain, Op::kTranspose}) {
      Vector solution = (op == Op::kPlain ? a : a.transposed()) * x;
      rootward::solve_lu(view(factors), pivots, op, solution);
      EXPECT_LE(gap(solution, x), 1e-13) << n;
    }
    const Dense gram = a.transposed() * a;
    factors = gram;
    ASSERT_TRUE(rootward::factor_cholesky(view(factors)));
    Vector solution = gram * x;
    rootward::solve_cholesky(view(factors), solution);
    EXPECT_LE(gap(solution, x), 1e-11) << n;
    for (const double bad : {-1.0, std::nan("")}) {
      factors = gram;
      factors(n / 2, n / 2) = bad;
      EXPECT_FALSE(rootward::factor_cholesky(view(factors))) << n;
    }
    factors = Dense{n, n};
    EXPECT_FALSE(rootward::factor_lu(view(factors), pivots));
  }
}

TEST(Factorizations, DampedQrGivesTheRegularisedStepOfBothShapes) {
  for (const int n : kOrders) {
    for (const int m : {n, 2 * n + 1}) {
      const Dense a = random_matrix(m, n, 100, n, (n + 1) / 2);
      Dense tall = a;
      Dense square{n, n};
      rootward::DampedQr qr(n);
      qr.factor(view(tall), view(square));
      for (const double damping : {1.0, 1e-4}) {
        Dense gram = a.transposed() * a;
        for (int j = 0; j < n; ++j) gram(j, j) += damping;
        const Dense inverse = gram.pseudo_inverse() * a.transposed();
        qr.damp(damping);
        Vector long_side = Random(m).normals(m);
        const Vector expected = inverse * long_side;
        Vector short_side(n);
        qr.project(long_side, short_side);
        rootward::solve_triangular(qr.triangle(), rootward::Triangle::kUpper, Op::kPlain,
                                   short_side);
        EXPECT_LE(gap(short_side, expected), 1e-10) << m << " by " << n;
        rootward::solve_triangular(qr.triangle(), rootward::Triangle::kUpper, Op::kTranspose,
                                   short_side);
        qr.lift(short_side, long_side);
        EXPECT_LE(gap(long_side, inverse.transposed() * expected), 1e-10) << m << " by " << n;
      }
    }
  }
}

TEST(Factorizations, SvdRebuildsAnyShapeAndRank) {
  for (const auto& [m, n] : {std::pair{1, 1}, {1, 300}, {300, 1}, {30, 31}, {26, 400}, {400, 26}}) {
    const Dense a = random_matrix(m, n, 100, 1, (std::min(m, n) + 1) / 2);
    Dense rebuilt = a;
    rootward::Svd svd;
    svd.reserve(m, n);
    ASSERT_TRUE(svd.factor(view(rebuilt)));
    for (int j = 0; j < n; ++j) {
      for (int i = 0; i < m; ++i) {
        rebuilt(i, j) = 0;
        for (int k = 0; k < std::min(m, n); ++k)
          rebuilt(i, j) += svd.u()(i, k) * svd.values()[k] * svd.v_transposed()(k, j);
      }
    }
    EXPECT_LE(gap(rebuilt.entries, a.entries), 1e-13) << m << " by " << n;
  }
}

TEST(Factorizations, BandLuPivots) {
  for (const auto& [n, lower, upper] :
       {std::array{1, 0, 0}, {2, 1, 1}, {50, 1, 1}, {50, 3, 1}, {50, 1, 4}, {90, 70, 66}}) {
    const Dense a = random_band(n, lower, upper, 0, n);
    Vector entries(n * (lower + upper + 1), NAN);  // The corners must not be read.
    const rootward::BandView band{entries.data(), n, lower, upper};
    for (int j = 0; j < n; ++j) {
      for (int64_t i = band.first_row(j); i < band.end_row(j); ++i) band(i, j) = a(i, j);
    }
    rootward::BandLu lu(n, lower, upper);
    ASSERT_TRUE(lu.factor(band, {}, {}));
    const Vector b = a * Random(n).normals(n);
    Vector x = b;
    lu.solve(x);
    EXPECT_LE(gap(a * x, b), 1e-13) << lower << ", " << upper;
  }
}

struct DenseMap : rootward::LinearMap {
  explicit DenseMap(Dense matrix) : a(std::move(matrix)) {}
  void apply(rootward::ConstVector v, rootward::Vector out) override {
    rootward::multiply(view(a), Op::kPlain, v, out);
  }
  void apply_transposed(rootward::ConstVector u, rootward::Vector out) override {
    rootward::multiply(view(a), Op::kTranspose, u, out);
  }
  Dense a;
};

TEST(Krylov, RestartedGmresAndIndefiniteMinres) {
  const rootward::Space space(60);
  const Vector b = Random(1).normals(60);
  Vector x(60);
  DenseMap general(random_band(60, 2, 3, 3, 1));
  const rootward::KrylovResult result =
      rootward::Gmres(space, 8).solve(general, b, x, {1e-11, 2000});
  EXPECT_TRUE(result.is_converged && result.iterations > 8);
  EXPECT_LE(gap(general.a * x, b), 1e-10);
  DenseMap symmetric({60, 60, plus(general.a.entries, 1, general.a.transposed().entries)});
  for (int j = 0; j < 60; j += 2) symmetric.a(j, j) *= -1;
  rootward::Minres minres(space);
  EXPECT_FALSE(minres.suits(general));
  EXPECT_TRUE(minres.suits(symmetric));
  EXPECT_TRUE(minres.solve(symmetric, b, x, {1e-11, 2000}).is_converged);
  EXPECT_LE(gap(symmetric.a * x, b), 1e-10);
}

TEST(Krylov, LsqrGivesTheLeastSquaresAnswerOfLeastNorm) {
  for (const auto& [m, n] : {std::pair{20, 50}, {50, 20}}) {
    DenseMap map(random_matrix(m, n, 10, 1, 15));
    const rootward::Spaces spaces{rootward::Space(n), rootward::Space(m), {}};
    const Vector b = Random(1).normals(m);
    Vector x(n);
    rootward::LsqrGoal goal;
    goal.max_iterations = 200;
    goal.gradient_tolerance = 1e-12;
    EXPECT_TRUE(rootward::Lsqr(spaces).solve(map, b, x, goal).is_converged);
    EXPECT_LE(gap(x, map.a.pseudo_inverse() * b), 1e-9);
    goal.radius = norm(x) / 2;
    EXPECT_TRUE(rootward::Lsqr(spaces).solve(map, b, x, goal).is_truncated);
    EXPECT_NEAR(norm(x) / goal.radius, 1, 1e-9);
  }
}

}  // namespace
}  // namespace problems

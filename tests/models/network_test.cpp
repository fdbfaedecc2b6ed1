#include <gtest/gtest.h>
#include <rootward/network.h>

#include <thread>

#include "base/random.h"
#include "linalg/blas.h"
#include "models/network/training_state.h"

namespace rootward {
namespace {

std::vector<double> normals(Index count, std::uint64_t seed) {
  std::vector<double> values(count);
  for (Index i = 0; i < count; ++i) values[i] = RandomStream(seed).normal(i);
  return values;
}

void expect_close(ConstVector found, ConstVector wanted, double tolerance, const char* what) {
  std::vector<double> error(found.begin(), found.end());
  add_scaled(-1, wanted, error);
  EXPECT_LE(norm(error), tolerance * norm(wanted)) << what;
}

struct Shape {
  std::vector<Index> widths;
  Index samples;
  Biases biases = Biases::kAll;
  Index frozen = -1;
  double weight_decay = 0;
};

class Derivatives : public testing::TestWithParam<Shape> {};

TEST_P(Derivatives, AgreeWithDifferencesInEveryForm) {
  const Shape& shape = GetParam();
  Network network(shape.widths, make_activation("softplus", 0.1), shape.biases, 3);
  if (shape.frozen >= 0) network.freeze(shape.frozen, true);
  const auto inputs = normals(shape.samples * network.input_count(), 1);
  const auto targets = normals(shape.samples * network.output_count(), 2);
  const Problem problem =
      make_training_problem(network, {inputs.data(), shape.samples, network.input_count()},
                            {targets.data(), shape.samples, network.output_count()},
                            {.weight_decay = shape.weight_decay});
  const Index m = problem.m;
  const Index n = problem.n;
  const Training& training = training_of(problem);
  TrainingState state(training);
  void* user = static_cast<ModelState*>(&state);
  std::vector<double> x(n), behind(m), entries(m * n), found(m * n);
  training.network.get_unknowns(x);
  const Matrix differences{entries.data(), m, n};
  for (Index j = 0; j < n; ++j) {
    std::vector<double> moved = x;
    moved[j] += 1e-5;
    problem.residual(m, n, moved.data(), &differences(0, j), user);
    moved[j] -= 2e-5;
    problem.residual(m, n, moved.data(), behind.data(), user);
    for (Index i = 0; i < m; ++i) differences(i, j) = (differences(i, j) - behind[i]) / 2e-5;
  }

  if (problem.jacobian != nullptr) {
    problem.jacobian(m, n, x.data(), found.data(), user);
    expect_close(found, entries, 1e-8, "J");
  }
  const Index rows = problem.apply != nullptr ? m : training.equations();
  const auto v = normals(n, 4);
  const auto u = normals(rows, 5);
  std::vector<double> image(rows), wanted_image(rows), back(n), wanted_back(n);
  if (problem.apply != nullptr) {
    problem.apply(m, n, x.data(), v.data(), image.data(), user);
    problem.apply_transposed(m, n, x.data(), u.data(), back.data(), user);
  } else {
    state.apply(x, v, image);
    state.apply_transposed(x, u, back);
  }
  multiply(differences.block(0, 0, rows, n), Op::kPlain, v, wanted_image);
  multiply(differences.block(0, 0, rows, n), Op::kTranspose, u, wanted_back);
  expect_close(image, wanted_image, 1e-8, "J v");
  expect_close(back, wanted_back, 1e-8, "J' u");

  const Index order = std::min(training.equations(), n);
  std::vector<double> gram(order * order), wanted_gram(order * order);
  state.gram(x, {gram.data(), order, order});
  for (Index j = 0; j < order; ++j) std::fill_n(&gram[j * order], j, 0);
  gram_update(differences.block(0, 0, training.equations(), n),
              training.is_wide() ? Op::kPlain : Op::kTranspose, Triangle::kLower,
              {wanted_gram.data(), order, order}, 0);
  expect_close(gram, wanted_gram, 1e-8, "Gram");
}

INSTANTIATE_TEST_SUITE_P(Network, Derivatives,
                         testing::Values(Shape{{3, 1}, 2}, Shape{{3, 7, 5, 1}, 9},
                                         Shape{{3, 7, 5, 3}, 9, Biases::kHidden},
                                         Shape{{3, 7, 5, 2}, 9, Biases::kAll, 0},
                                         Shape{{3, 7, 5, 2}, 9, Biases::kNone, 1},
                                         Shape{{3, 7, 1}, 9, Biases::kNone, 1},
                                         Shape{{3, 7, 2}, 5, Biases::kAll, -1, 0.1},
                                         Shape{{20, 16, 1}, 270}, Shape{{16, 15, 3}, 90},
                                         Shape{{2, 4, 1}, 1200},
                                         Shape{{2, 4, 3}, 400, Biases::kAll, -1, 0.1}),
                         [](const auto& test) { return std::to_string(test.index); });

using Handle = std::unique_ptr<rw_network, decltype(&rw_network_destroy)>;

Handle create(const std::vector<int64_t>& widths) {
  rw_network* network = nullptr;
  rw_network_create(length(widths), widths.data(), nullptr, 0, ROOTWARD_BIASES_ALL, 0, &network);
  return {network, rw_network_destroy};
}

bool last_error_has(const char* words) {
  return std::string_view(rw_last_error()).find(words) != std::string_view::npos;
}

TEST(Network, RefusesBadArgumentsByName) {
  EXPECT_TRUE(create({3}) == nullptr && last_error_has("two widths"));
  EXPECT_TRUE(create({3, 0, 1}) == nullptr && last_error_has("widths[1] = 0"));
  EXPECT_TRUE(create({1 << 30, 1 << 30, 1}) == nullptr && last_error_has("limit"));
  const Handle network = create({2, 3, 1});
  std::vector<double> data = normals(8, 1);
  const auto fit = [&](Index samples, Index inputs, int32_t layout, double decay) {
    return rw_network_fit(network.get(), samples, inputs, data.data(), 1, data.data(), layout,
                          decay);
  };
  EXPECT_TRUE(fit(0, 2, ROOTWARD_ROW_MAJOR, 0) < 0 && last_error_has("no samples"));
  EXPECT_TRUE(fit(2, 3, ROOTWARD_ROW_MAJOR, 0) < 0 && last_error_has("3 inputs"));
  EXPECT_TRUE(fit(4, 2, 0, 0) < 0 && last_error_has("layout"));
  EXPECT_TRUE(fit(4, 2, ROOTWARD_ROW_MAJOR, -1) < 0 && last_error_has("weight_decay"));
  data[5] = kNaN;
  EXPECT_TRUE(fit(4, 2, ROOTWARD_ROW_MAJOR, 0) < 0 && last_error_has("row 2 of the inputs"));
  EXPECT_TRUE(fit(4, 2, ROOTWARD_COL_MAJOR, 0) < 0 && last_error_has("row 1 of the inputs"));
  EXPECT_TRUE(rw_network_freeze(network.get(), 2, 1) < 0 && last_error_has("no layer 2"));
  EXPECT_LT(rw_network_get_parameters(network.get(), 8, data.data()), 0);
  EXPECT_LT(rw_network_get_start(nullptr, 8, data.data()), 0);
}

TEST(Network, ConcurrentSolversShareAProblem) {
  const auto inputs = normals(60, 1);
  const auto targets = normals(20, 2);
  for (const double decay : {0.0, 1e-2}) {
    rw_problem* problem = nullptr;
    ASSERT_EQ(
        rw_network_create_problem(create({3, 20, 1}).get(), 20, 3, inputs.data(), 1, targets.data(),
                                  ROOTWARD_ROW_MAJOR, decay, ROOTWARD_FIT_AUTOMATIC, 1, &problem),
        ROOTWARD_OK);
    const auto solve = [&](std::vector<double>& x) {
      rw_solver* solver = nullptr;
      EXPECT_FALSE(rw_network_get_start(problem, 101, x.data()) ||
                   rw_solver_create(problem, nullptr, &solver) ||
                   rw_solver_start(solver, 101, x.data()) || rw_solver_solve(solver) ||
                   rw_solver_get_x(solver, 101, x.data()))
          << rw_last_error();
      rw_solver_destroy(solver);
    };
    std::vector<double> first(101), second(101);
    std::thread other([&] { solve(first); });
    solve(second);
    other.join();
    EXPECT_EQ(first, second);
    EXPECT_LT(rw_network_set_solution(create({4, 20, 1}).get(), problem, 101, first.data()), 0);
    rw_problem_destroy(problem);
  }
}

}  // namespace
}  // namespace rootward

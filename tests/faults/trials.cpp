#include "trials.h"

namespace problems {

Trial::Trial(Recipe chosen, uint64_t seed) : recipe(std::move(chosen)), random(seed) {
  const bool minimizes = recipe.kind == Kind::kMinimization;
  int64_t m = 0;
  int64_t n = 0;
  do {
    n = pick(random, 16) == 0 ? 15 + pick(random, minimizes ? 4 : 24) : 1 + pick(random, 6);
    m = pick(random, 2) == 0 ? n : 1 + pick(random, 2 * n + 2);
    recipe.lower = pick(random, 3);
    recipe.upper = pick(random, 3);
  } while (!recipe.takes_shape(m, n));
  recipe.options["max_iterations"] = 300;

  if (minimizes) {
    objective = random_objective(n, seed, pick(random, 2) == 0 ? 0.3 : 0);
    problem.n = n;
  } else {
    const Dense a = recipe.is_band() ? random_band(n, recipe.lower, recipe.upper, 4, seed)
                                     : random_matrix(m, n, 3, seed);
    const bool has_misfit = pick(random, recipe.kind == Kind::kRoots ? 8 : 2) == 0;
    problem = random_system(a, seed, 0.3, has_misfit ? 0.3 : 0);
    has_answer = recipe.kind != Kind::kRoots || !has_misfit || m <= n;
  }

  // It must be told the least value, which a misfit raises.
  if (recipe.method == std::string_view("terminal-attractor") && recipe.kind != Kind::kRoots)
    has_answer = false;

  if (!recipe.takes_bounds() || pick(random, 4) != 0) return;
  for (int64_t j = 0; j < n; ++j) {
    lower.push_back(pick(random, 3) == 0 ? -HUGE_VAL : random.uniform(-3, 0));
    upper.push_back(pick(random, 3) == 0 ? HUGE_VAL : random.uniform(0, 3));
    if (pick(random, 12) == 0) lower[j] = upper[j] = random.normal();
  }
  has_answer = recipe.kind != Kind::kRoots;
}

std::unique_ptr<Rig> Trial::rig() const {
  auto made = recipe.kind == Kind::kMinimization ? std::make_unique<Rig>(objective, recipe)
                                                 : std::make_unique<Rig>(problem, recipe);
  if (!lower.empty()) made->set_bounds(lower, upper);
  return made;
}

double Trial::error(const Vector& x) const {
  if (recipe.kind == Kind::kRoots) return norm(problem.residual_at(x));
  Vector gradient(x.size());
  if (recipe.kind == Kind::kMinimization) {
    objective.gradient(x.data(), gradient.data());
  } else {
    gradient = jacobian_of(problem, x).transposed() * problem.residual_at(x);
  }
  for (size_t j = 0; j < lower.size(); ++j) {
    gradient[j] = x[j] - std::clamp(x[j] - gradient[j], lower[j], upper[j]);
  }
  return norm(gradient);
}

void for_each_trial(int64_t rounds, const std::function<void(Trial&)>& check,
                    std::vector<int64_t> hard_seeds) {
  const std::vector<Recipe> recipes = all_recipes();
  const int64_t first = from_environment("ROOTWARD_FAULT_SEED", 0);
  const int64_t runs = from_environment("ROOTWARD_FAULT_RUNS", rounds * std::ssize(recipes));
  const int64_t most_failures = from_environment("ROOTWARD_FAULT_REPORTS", 10);
  const testing::TestResult& result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  std::vector<int64_t> seeds = std::move(hard_seeds);
  if (std::getenv("ROOTWARD_FAULT_RUNS") != nullptr) seeds.clear();
  for (int64_t seed = first; seed < first + runs; ++seed) seeds.push_back(seed);
  for (const int64_t seed : seeds) {
    if (result.total_part_count() >= most_failures) break;
    Trial trial(recipes[seed % std::ssize(recipes)], seed);
    SCOPED_TRACE(testing::Message()
                 << "seed " << seed << ": " << trial.recipe << ", " << trial.problem.m << " by "
                 << trial.problem.n << (trial.lower.empty() ? "" : ", bounded"));
    EXPECT_NO_THROW(check(trial));
  }
}

}  // namespace problems

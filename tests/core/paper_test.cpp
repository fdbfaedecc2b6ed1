// The iterations of Vater and Borzi, against their formulas with explicit matrices.
#include <gtest/gtest.h>

#include <numeric>

#include "problems/random_system.h"
#include "problems/rig.h"

namespace problems {
namespace {

// Formula (13): H += (s - H y) s' H / (s' H y).
void update_inverse(Dense& inverse, const Vector& s, const Vector& y) {
  const Vector row = inverse.transposed() * s;
  const Vector miss = plus(s, -1, inverse * y);
  const double pivot = std::inner_product(row.begin(), row.end(), y.begin(), 0.0);
  inverse.entries = plus(inverse.entries, 1 / pivot,
                         (Dense{inverse.rows, 1, miss} * Dense{1, inverse.columns, row}).entries);
}

// The largest gap between the library's iterates and the formula's, over the distance travelled.
double deviation(const Problem& problem, Recipe recipe, double step_size, double rcond = 1e-13,
                 int steps = 5) {
  recipe.options["step_size"] = step_size;
  recipe.options["residual_tolerance"] = 0.0;
  const std::string_view method = recipe.method;
  Rig rig(problem, recipe);
  require(rig.start());
  Vector x = problem.x0;
  Dense inverse;
  double worst = 0;
  for (int k = 0; k < steps; ++k) {
    if (method == "gradient") {
      inverse = jacobian_of(problem, x).transposed();
    } else if (k == 0 || method == "newton") {
      inverse = jacobian_of(problem, x).pseudo_inverse(rcond);
    }
    const Vector f = problem.residual_at(x);
    const Vector next = plus(x, -step_size, inverse * f);
    if (distance(next, x) < 1e-9) break;
    update_inverse(inverse, plus(next, -1, x), plus(problem.residual_at(next), -1, f));
    x = next;
    if (rig.step() > ROOTWARD_CONTINUE) ADD_FAILURE() << rig.message();
    worst = std::max(worst, distance(rig.x(), x) / distance(x, problem.x0));
  }
  return worst;
}

constexpr std::array<std::array<int, 2>, 7> kShapes{
    {{1, 3}, {4, 9}, {6, 6}, {9, 4}, {40, 100}, {45, 45}, {70, 30}}};

TEST(PaperIterates, AreThoseOfTheFormulasInEveryShapeAndForm) {
  for (const auto [m, n] : kShapes) {
    const System system = random_system(random_matrix(m, n, 5, m), n, 0.3, 0, 0.3);
    for (const char* method : {"broyden", "newton", "gradient"}) {
      for (const Form form : {Form::kDense, Form::kRowMajor, Form::kGram, Form::kProducts}) {
        const Recipe recipe{.form = form, .method = method};
        for (const double step_size : {1.0, 0.4}) {
          EXPECT_LE(deviation(system, recipe, step_size), 1e-10)
              << recipe << ", " << m << " by " << n << ", step " << step_size;
        }
      }
    }
  }
}

TEST(PaperIterates, AreThoseOfTheFormulasOnABand) {
  const System system = random_system(random_band(30, 2, 1, 4, 1), 2, 0.3, 0, 0.3);
  for (const char* method : {"broyden", "newton"}) {
    EXPECT_LE(deviation(system, {.form = Form::kBand, .method = method, .lower = 2}, 0.7), 1e-12)
        << method;
  }
}

TEST(PaperIterates, LoseNoMoreThanTheConditionNumber) {
  for (const auto [m, n] : kShapes) {
    for (const double condition : {1e3, 1e5, 1e9}) {
      const System system = random_system(random_matrix(m, n, condition, m), n, 0.3, 0, 0.3);
      for (const char* method : {"broyden", "newton"}) {
        EXPECT_LE(deviation(system, {.method = method}, 0.5), std::max(1e-9, 1e-14 * condition))
            << method << ", " << m << " by " << n << ", " << condition;
      }
    }
  }
}

TEST(PaperIterates, UseThePseudoInverseOfARankDeficientJacobian) {
  for (const auto [m, n] : kShapes) {
    const System system =
        random_system(random_matrix(m, n, 5, m, (std::min(m, n) + 1) / 2), n, 0.3, 0, 0.3);
    for (const char* method : {"broyden", "newton"}) {
      for (const Form form : {Form::kDense, Form::kRowMajor, Form::kGram}) {
        const Recipe recipe{.form = form, .method = method};
        EXPECT_LE(deviation(system, recipe, 0.5), 1e-10) << recipe << ", " << m << " by " << n;
      }
    }
  }
}

TEST(PaperIterates, DropTheSingularValuesBelowRcond) {
  for (const auto [m, n] : kShapes) {
    const System system = random_system(random_matrix(m, n, 1e4, m), n, 0.1, 0, 0.3);
    for (const char* method : {"broyden", "newton"}) {
      for (const Form form : {Form::kDense, Form::kGram}) {
        const Recipe recipe{.form = form, .method = method, .options = {{"rcond", 0.013}}};
        EXPECT_LE(deviation(system, recipe, 0.5, 0.013), 1e-10)
            << recipe << ", " << m << " by " << n;
      }
    }
  }
}

// Lemma 3: the inverse behind the steps stays the pseudo-inverse of the updated matrix.
TEST(PaperIterates, FollowAnInverseThatMeetsTheFourPenroseConditions) {
  const System system = random_system(random_matrix(4, 9, 5, 1), 2);
  Rig rig(system, {.method = "broyden", .options = {{"step_size", 0.5}}});
  require(rig.start());
  Dense matrix = jacobian_of(system, system.x0);
  Dense inverse = matrix.pseudo_inverse();
  const auto gap = [](const Dense& a, const Dense& b) {
    return distance(a.entries, b.entries) / norm(b.entries);
  };
  for (int k = 0; k < 20; ++k) {
    const Vector x = rig.x();
    ASSERT_EQ(rig.step(), ROOTWARD_CONTINUE);
    const Vector s = plus(rig.x(), -1, x);
    const Vector y = plus(system.residual_at(rig.x()), -1, system.residual_at(x));
    EXPECT_LE(norm(plus(s, 0.5, inverse * system.residual_at(x))), 1e-8 * norm(s));
    update_inverse(inverse, s, y);
    matrix.entries = plus(matrix.entries, 1 / square(norm(s)),
                          (Dense{4, 1, plus(y, -1, matrix * s)} * Dense{1, 9, s}).entries);
    EXPECT_LE(gap(matrix * inverse * matrix, matrix), 1e-8);
    EXPECT_LE(gap(inverse * matrix * inverse, inverse), 1e-8);
    EXPECT_LE(gap((matrix * inverse).transposed(), matrix * inverse), 1e-8);
    EXPECT_LE(gap((inverse * matrix).transposed(), inverse * matrix), 1e-8);
  }
}

TEST(PaperIterates, TakeANewJacobianWhenTheHistoryIsFull) {
  Rig rig(random_system(random_matrix(4, 9, 5, 1), 2),
          {.method = "broyden",
           .options = {{"step_size", 0.1}, {"history", 3}, {"max_iterations", 12}}});
  EXPECT_EQ(rig.solve(), ROOTWARD_LIMIT_REACHED);
  EXPECT_EQ(rig.count("jacobian_evaluations"), 3);
}

Problem problem_nine(double c) {
  return from_formula("problem (9)", 2, {0, 0, 0}, [c](auto* x, auto* f) {
    f[0] = square(x[0]) + square(x[1] - 1) + square(x[2]) - (1 - c);
    f[1] = square(x[0] - 1) + square(x[1]) + square(x[2]) - 1;
  });
}

TEST(ProblemNine, GivesThePapersRootsAndResiduals) {
  struct Row {
    double c;
    int broyden_steps, newton_steps;
    std::array<double, 3> norms;
  };
  for (const Row& row : {Row{1.0 / 16, 4, 3, {1.381068e-3, 2.261764e-5, 1.177982e-8}},
                         Row{0.1, 4, 3, {3.535534e-3, 9.530368e-5, 1.323565e-7}},
                         Row{0.5, 6, 5, {8.838835e-2, 1.623459e-2, 9.943689e-4}}}) {
    const double d = std::sqrt(4 - 4 * row.c - square(row.c));
    const Vector root{(2 - row.c - d) / 4, (2 + row.c - d) / 4, 0};
    Recipe recipe{.method = "broyden",
                  .options = {{"step_size", 1.0}, {"residual_tolerance", 1e-10}}};
    Rig broyden(problem_nine(row.c), recipe);
    require(broyden.start());
    for (const double expected : row.norms) {
      broyden.step();
      EXPECT_NEAR(broyden.real("residual_norm"), expected, 1e-6 * expected);
    }
    EXPECT_EQ(broyden.resume(), ROOTWARD_OK);
    EXPECT_EQ(broyden.count("iterations"), row.broyden_steps);
    EXPECT_EQ(broyden.count("jacobian_evaluations"), 1);
    EXPECT_LE(distance(broyden.x(), root), 1e-10);
    recipe.method = "newton";
    Rig newton(problem_nine(row.c), recipe);
    EXPECT_EQ(newton.solve(), ROOTWARD_OK);
    EXPECT_EQ(newton.count("iterations"), row.newton_steps);
  }
}

TEST(ProblemNine, HasNoRootBeyondItsFold) {
  for (const Recipe& recipe : all_recipes()) {
    if (recipe.kind != Kind::kRoots || !recipe.takes_shape(2, 3)) continue;
    Rig rootless(problem_nine(0.83), recipe);
    EXPECT_GT(rootless.solve(), ROOTWARD_CONTINUE) << recipe;
    Rig solvable(problem_nine(0.828), recipe);
    if (recipe.takes_bounds() || recipe.options.contains("step_size")) {
      EXPECT_EQ(solvable.solve(), ROOTWARD_OK) << recipe << ": " << solvable.message();
    }
  }
  Rig rig(problem_nine(1), {});
  EXPECT_EQ(rig.solve(), ROOTWARD_NO_ROOT_FOUND);
  EXPECT_NEAR(rig.real("residual_norm"), 0.1596024847, 1e-7);
}

TEST(Safeguards, SolveWhatThePlainIterationsCannot) {
  // The plane through x0 that holds Broyden's iterates misses the ellipse.
  const Problem ellipse = from_formula("ellipse", 1, {3, 0.1}, [](auto* x, auto* f) {
    f[0] = square(x[0]) + 100 * square(x[1]) - 1;
  });
  const Problem arctangent = from_scalar("arctangent", 3, [](auto x) { return atan(x - 1); });
  for (const auto& [method, problem] : {std::pair{"broyden", ellipse}, {"newton", arctangent}}) {
    Rig plain(problem,
              {.method = method, .options = {{"step_size", 1.0}, {"max_iterations", 100}}});
    EXPECT_GT(plain.solve(), ROOTWARD_CONTINUE) << method;
    Rig safeguarded(problem, {.method = method});
    EXPECT_EQ(safeguarded.solve(), ROOTWARD_OK) << safeguarded.message();
    EXPECT_LE(norm(problem.residual_at(safeguarded.x())), 1e-13);
  }
}

}  // namespace
}  // namespace problems

// The combinations of method, form and options that the property tests run through.
#include "rig.h"

namespace problems {

bool Recipe::is_band() const { return form == Form::kBand || form == Form::kDifferencedBand; }

bool Recipe::takes_shape(int64_t m, int64_t n) const {
  if (kind == Kind::kMinimization) return n >= 2 || method != std::string_view("multilevel");
  if (is_band()) return m == n && n > std::max(lower, upper);
  const bool lacks_transpose = form == Form::kPreconditioned || form == Form::kDifferencedProducts;
  return !lacks_transpose ||
         (m == n && kind == Kind::kRoots && method != std::string_view("gradient"));
}

bool Recipe::takes_bounds() const {
  const std::string_view name = method;
  return name == "auto" || name == "lm" || name == "lbfgs";
}

std::ostream& operator<<(std::ostream& stream, const Recipe& recipe) {
  constexpr std::array kKinds{"roots", "least squares", "minimisation"};
  constexpr std::array kForms{
      "dense", "row-major",      "differences",          "band",    "differenced band", "products",
      "Gram",  "preconditioned", "differenced products", "gradient"};
  stream << kKinds.at(static_cast<size_t>(recipe.kind)) << ", " << recipe.method << ", "
         << kForms.at(static_cast<size_t>(recipe.form));
  for (const auto& [name, value] : recipe.options) {
    stream << ", " << name << " = ";
    std::visit([&](auto held) { stream << held; }, value);
  }
  return stream;
}

std::vector<Recipe> all_recipes() {
  using enum Form;
  std::vector<Recipe> recipes;
  const auto add = [&](Recipe recipe, std::initializer_list<Form> forms) {
    for (const Form form : forms) {
      recipe.form = form;
      if (recipe.takes_shape(2, 2)) recipes.push_back(recipe);
    }
  };
  const auto systems = {kDense, kRowMajor,        kDifferences,
                        kBand,  kDifferencedBand, kProducts,
                        kGram,  kPreconditioned,  kDifferencedProducts};
  for (const char* method : {"auto", "broyden", "newton", "lm"}) add({.method = method}, systems);
  add({.options = {{"restarts", 2}}}, {kDense});
  add({.options = {{"reuse_jacobian", 1}}}, {kDense, kBand});
  add({.options = {{"residual_tolerance", 1e-9}}},
      {kDense, kDifferences, kBand, kDifferencedProducts});
  add({.method = "broyden", .options = {{"step_size", 1.0}}}, systems);
  add({.method = "broyden", .options = {{"rcond", 1e-6}, {"history", 2}}}, {kDense, kGram});
  add({.method = "newton", .options = {{"step_size", 0.8}}}, {kDense, kBand, kProducts});
  add({.method = "gradient"}, {kDense, kProducts});
  add({.method = "terminal-attractor"}, {kDense, kDifferences, kProducts});

  Kind kind = Kind::kLeastSquares;
  for (const char* method : {"auto", "lm"}) add({.kind = kind, .method = method}, systems);
  add({.kind = kind, .method = "lm", .options = {{"inner_solver", "cgls"}}}, {kDense, kProducts});

  add({.kind = kind, .method = "terminal-attractor"}, {kDense});

  kind = Kind::kMinimization;
  const auto objectives = {kDifferences, kGradient, kProducts, kDense};
  for (const char* method : {"auto", "arc", "block-newton"})
    add({.kind = kind, .method = method}, objectives);
  add({.kind = kind, .method = "lbfgs"}, {kGradient});
  add({.kind = kind, .method = "terminal-attractor", .options = {{"minimum_value", 1.0}}},
      {kGradient});
  for (const int order : {1, 3})
    add({.kind = kind, .method = "arc", .options = {{"order", order}}}, {kDense});
  add({.kind = kind, .method = "multilevel"}, {kGradient, kProducts});
  add({.kind = kind, .method = "multilevel", .options = {{"variant", "factorizing"}}}, {kDense});
  return recipes;
}

std::vector<Recipe> default_recipes(Kind kind, int64_t m, int64_t n) {
  std::vector<Recipe> recipes = all_recipes();
  std::erase_if(recipes, [&](const Recipe& recipe) {
    return recipe.kind != kind || recipe.method != std::string_view("auto") ||
           !recipe.options.empty() || !recipe.takes_shape(m, n);
  });
  return recipes;
}

}  // namespace problems

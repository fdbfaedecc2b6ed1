#include "methods/roots/scaling.h"

#include "linalg/simd.h"

namespace rootward {
namespace {

constexpr double kTiny = 1e-300;

}  // namespace

RootScaling::RootScaling(Context& context, Linearization& linearization)
    : context_(context),
      system_(linearization.system()),
      typical_(context.problem.n),
      columns_(context.problem.n),
      rows_(context.problem.m) {}

// The reach of x_j is the change in it that alters some row by that row's own size. The scale of
// x_j is |x_j|, or its reach where |x_j| is negligible beside that.
void RootScaling::choose_columns(Stage stage, ConstVector terms) {
  const Space& unknowns = context_.spaces.unknowns;
  const ConstVector x = context_.progress.current.x;
  const ConstVector f = context_.progress.current.f;
  const Vector rows = rows_;
  const Vector columns = columns_;
  vectorized([=] {
    for (Index i = 0; i < length(f); ++i) rows[i] = 1 / (std::abs(f[i]) + terms[i]);
    for (double& weight : rows) weight = weight < 1 / kTiny ? weight : 0;
  });
  system_.jacobian.column_peaks(rows, columns);
  const bool is_well_scaled = unknowns.max(max_abs(x)) * unknowns.max(max_abs(columns)) <= 1e4;

  const double negligible = stage == Stage::kSecondDescent ? 0 : 1e-4;
  vectorized([=] {
    for (Index j = 0; j < length(x); ++j) {
      const double reach = 1 / columns[j];
      const double size = std::abs(x[j]);
      const double usable = reach < 1 / kTiny ? reach : size;
      columns[j] = size <= negligible * reach ? usable : size;
    }
  });
  if (unknowns.any_of([=](Index j) { return columns[j] == 0; })) {
    const double known =
        unknowns.sum(sum_over(length(x), [=](Index j) { return columns[j] > 0 ? 1.0 : 0.0; }));
    const double logs = unknowns.sum(
        sum_over(length(x), [=](Index j) { return columns[j] > 0 ? std::log(columns[j]) : 0; }));
    std::ranges::replace(columns, 0.0, known > 0 ? std::exp(logs / known) : 1);
  }
  if (!has_typical_) copy(columns, typical_);
  has_typical_ = true;

  if (is_well_scaled && (stage == Stage::kDescent || stage == Stage::kEscape)) {
    system_.columns.set_uniform(unknowns.max(max_abs(columns)));
    fill(columns, system_.columns.value());
  } else {
    copy(columns, system_.columns.edit());
  }
}

bool RootScaling::update(Stage stage, bool is_first, ConstVector terms) {
  if (!system_.jacobian.has_entries()) return true;
  if (is_first || is_escape(stage)) choose_columns(stage, terms);
  if (!is_first && !equilibrates_rows_) return true;

  const Space& residuals = context_.spaces.residuals;
  const ConstVector f = context_.progress.current.f;
  const Vector sizes = rows_;
  system_.jacobian.row_sizes(columns_, sizes, false);
  const double largest = residuals.max(max_abs(sizes));
  if (!(largest > kTiny && largest < kInfinity)) return false;
  const auto size = [=](Index i) { return sizes[i] > 0 ? sizes[i] : std::abs(f[i]); };
  if (is_first && stage == Stage::kDescent) {
    first_equilibrated_ = residuals.any_of([=](Index i) {
      return size(i) > 0 && (size(i) < 1e-6 * largest || size(i) > 1e6 * largest);
    });
  }
  equilibrates_rows_ = is_escape(stage) || first_equilibrated_ == (stage == Stage::kDescent);
  if (!equilibrates_rows_) {
    system_.rows.set_uniform(1 / largest);
    return true;
  }
  const Vector weights = system_.rows.edit();
  for (Index i = 0; i < length(f); ++i) weights[i] = size(i) > kTiny ? 1 / size(i) : 0;
  return true;
}

}  // namespace rootward

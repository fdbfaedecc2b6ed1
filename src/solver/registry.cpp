#include "solver/registry.h"

#include <charconv>
#include <numeric>

#include "methods/families.h"

namespace rootward {
namespace {

constexpr std::array kSharedOptions{
    &kMaxIterations, &kMaxEvaluations, &kMaxSeconds, &kResidualTolerance, &kGradientTolerance,
    &kStepSize,      &kLoss,           &kLossScale,  &kAbsoluteWeights};
constexpr Family kSharedFamily{{}, kSharedOptions};
constexpr Family kNoFamily{};

// The model's family comes first, so that its "auto" wins.
auto families(const Model* model) {
  const Family* own = model != nullptr ? model->family() : nullptr;
  return std::array{own != nullptr ? own : &kNoFamily,
                    &kSharedFamily,
                    &roots_family(),
                    &least_squares_family(),
                    &minimization_family(),
                    &terminal_attractor_family(),
                    &block_newton_family(),
                    &multilevel_family(),
                    &multilevel_lm_family()};
}

// Removes and returns the first of the space-separated words.
std::string_view take_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(std::min(words.size(), word.size() + 1));
  return word;
}

Index word_position(std::string_view words, std::string_view wanted) {
  for (Index position = 0; !words.empty(); ++position) {
    if (take_word(words) == wanted) return position;
  }
  return -1;
}

// The fewest edits that turn `given` into `name`; finishing a name costs little.
double spelling_distance(std::string_view given, std::string_view name) {
  std::vector<int> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : given) {
    int diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const int substitution = diagonal + (letter == name[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, substitution}));
    }
  }
  return name.find(given) == std::string_view::npos ? row.back() : 0.1 * row.back();
}

Message method_names(const Problem& problem) {
  Message names;
  for (const Family* family : families(problem.model.get())) {
    for (const MethodEntry& entry : family->methods) {
      if ((entry.kinds & problem.kind) == 0 || &find_method(problem, entry.name) != &entry)
        continue;
      names.append("%s\"%s\"", *names.text() == '\0' ? "" : ", ", entry.name);
    }
  }
  return names;
}

double parse_number(std::string_view text) {
  double value = kNaN;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

}  // namespace

const MethodEntry& find_method(const Problem& problem, const char* name) {
  const std::string_view wanted = name != nullptr ? name : "auto";
  bool is_known = false;
  for (const Family* family : families(problem.model.get())) {
    for (const MethodEntry& entry : family->methods) {
      if (entry.name != wanted) continue;
      if ((entry.kinds & problem.kind) != 0) return entry;
      is_known = true;
    }
  }
  if (is_known) {
    fail(Status::kUnsupported, "method \"%s\" cannot do a %s problem; use one of %s", wanted.data(),
         kind_name(problem.kind), method_names(problem).text());
  }
  fail(Status::kInvalidArgument, "unknown method \"%.80s\"; a %s problem takes %s", wanted.data(),
       kind_name(problem.kind), method_names(problem).text());
}

const Option* option_at(Index index) {
  for (const Family* family : families(nullptr)) {
    if (index >= 0 && index < length(family->options)) return family->options[index];
    index -= length(family->options);
  }
  return nullptr;
}

const Option* find_option(const Problem& problem, std::string_view name) {
  for (const Family* family : families(problem.model.get())) {
    for (const Option* option : family->options) {
      if (option->name == name) return option;
    }
  }
  return nullptr;
}

void report_unknown_name(const Problem& problem, const char* what, const char* name,
                         std::span<const char* const> others) {
  std::vector<const char*> names(others.begin(), others.end());
  for (const Family* family : families(problem.model.get())) {
    for (const Option* option : family->options) names.push_back(option->name);
  }
  const std::string_view given = std::string_view(name).substr(0, 80);
  const char* nearest = std::ranges::min(
      names, {}, [&](const char* known) { return spelling_distance(given, known); });
  fail(Status::kInvalidArgument, "unknown %s \"%.80s\"; did you mean \"%s\"?", what, name, nearest);
}

void require_type(const char* name, OptionType actual, OptionType used, const char* verb) {
  if (actual == used) return;
  const char* type = std::array{"real", "int", "string"}[static_cast<std::size_t>(actual)];
  fail(Status::kInvalidArgument, "\"%s\" is of type %s; use rw_solver_%s_%s", name, type, verb,
       type);
}

void require_applicable(const Option& option, Kind kind, const MethodEntry& method) {
  if ((option.kinds & kind) == 0) {
    fail(Status::kInvalidArgument, "option \"%s\" does not apply to a %s problem", option.name,
         kind_name(kind));
  }
  const std::string_view name = method.name;
  if (*option.methods != '\0' && name != "auto" && word_position(option.methods, name) < 0) {
    fail(Status::kInvalidArgument, "method \"%s\" would ignore option \"%s\"; it is read by: %s",
         method.name, option.name, option.methods);
  }
}

void require_in_range(const Option& option, double value) {
  const std::string_view range = option.range;
  const double low = parse_number(range.substr(1));
  const double high = parse_number(range.substr(range.find(' ') + 1));
  if (!((range.front() == '[' ? value >= low : value > low) &&
        (range.back() == ']' ? value <= high : value < high))) {
    fail(Status::kInvalidArgument, "option \"%s\" = %g is out of range; it must lie in %s",
         option.name, value, option.range);
  }
}

Index choice_position(const Option& option, const char* value) {
  const Index position = word_position(option.range, value);
  if (position < 0) {
    fail(Status::kInvalidArgument, "option \"%s\" cannot be \"%.80s\"; the choices are: %s",
         option.name, value, option.range);
  }
  return position;
}

std::string_view choice_at(const Option& option, Index position) {
  std::string_view words = option.range;
  for (Index skipped = 0; skipped < position; ++skipped) take_word(words);
  return take_word(words);
}

}  // namespace rootward

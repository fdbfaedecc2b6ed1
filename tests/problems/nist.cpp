#include "nist.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <numbers>
#include <sstream>
#include <stdexcept>

namespace problems {
namespace {

constexpr double kPi = std::numbers::pi;

// One observation a row: the response, then the predictors.
using Table = std::vector<Vector>;
using Builder = std::function<Problem(const std::string& name, const Vector& x0, const Table&)>;

template <class Misfit>
Builder from_misfit(Misfit misfit) {
  return [misfit](const std::string& name, const Vector& x0, const Table& table) {
    return from_formula(name, std::ssize(table), x0, [misfit, table](auto* b, auto* f) {
      for (const Vector& row : table) *f++ = misfit(b, row);
    });
  };
}

template <class Curve>
Builder from_curve(Curve curve) {
  return from_misfit([curve](auto* b, const Vector& row) { return curve(b, row[1]) - row[0]; });
}

const std::map<std::string, Builder>& models() {
  const auto saturation = [](auto* b, double x) { return b[0] * (1 - exp(-b[1] * x)); };
  const auto chwirut = [](auto* b, double x) { return exp(-b[0] * x) / (b[1] + b[2] * x); };
  const auto gauss = [](auto* b, double x) {
    return b[0] * exp(-b[1] * x) + b[2] * exp(-square((x - b[3]) / b[4])) +
           b[5] * exp(-square((x - b[6]) / b[7]));
  };
  const auto lanczos = [](auto* b, double x) {
    return b[0] * exp(-b[1] * x) + b[2] * exp(-b[3] * x) + b[4] * exp(-b[5] * x);
  };
  const auto cubic_ratio = [](auto* b, double x) {
    return (b[0] + x * (b[1] + x * (b[2] + x * b[3]))) / (1 + x * (b[4] + x * (b[5] + x * b[6])));
  };
  const auto enso = [](auto* b, double x) {
    const double angle = 2 * kPi * x;
    return b[0] + b[1] * cos(angle / 12) + b[2] * sin(angle / 12) + b[4] * cos(angle / b[3]) +
           b[5] * sin(angle / b[3]) + b[7] * cos(angle / b[6]) + b[8] * sin(angle / b[6]);
  };
  static const std::map<std::string, Builder> all = {
      {"Bennett5", from_curve([](auto* b, double x) { return b[0] * pow(b[1] + x, -1 / b[2]); })},
      {"BoxBOD", from_curve(saturation)},
      {"Chwirut1", from_curve(chwirut)},
      {"Chwirut2", from_curve(chwirut)},
      {"DanWood", from_curve([](auto* b, double x) { return b[0] * pow(x, b[1]); })},
      {"ENSO", from_curve(enso)},
      {"Eckerle4", from_curve([](auto* b, double x) {
         return b[0] / b[1] * exp(-0.5 * square((x - b[2]) / b[1]));
       })},
      {"Gauss1", from_curve(gauss)},
      {"Gauss2", from_curve(gauss)},
      {"Gauss3", from_curve(gauss)},
      {"Hahn1", from_curve(cubic_ratio)},
      {"Kirby2", from_curve([](auto* b, double x) {
         return (b[0] + x * (b[1] + x * b[2])) / (1 + x * (b[3] + x * b[4]));
       })},
      {"Lanczos1", from_curve(lanczos)},
      {"Lanczos2", from_curve(lanczos)},
      {"Lanczos3", from_curve(lanczos)},
      {"MGH09", from_curve([](auto* b, double x) {
         return b[0] * (x * x + x * b[1]) / (x * x + x * b[2] + b[3]);
       })},
      {"MGH10", from_curve([](auto* b, double x) { return b[0] * exp(b[1] / (x + b[2])); })},
      {"MGH17", from_curve([](auto* b, double x) {
         return b[0] + b[1] * exp(-x * b[3]) + b[2] * exp(-x * b[4]);
       })},
      {"Misra1a", from_curve(saturation)},
      {"Misra1b",
       from_curve([](auto* b, double x) { return b[0] * (1 - 1 / square(1 + b[1] * x / 2)); })},
      {"Misra1c",
       from_curve([](auto* b, double x) { return b[0] * (1 - 1 / sqrt(1 + 2 * b[1] * x)); })},
      {"Misra1d", from_curve([](auto* b, double x) { return b[0] * b[1] * x / (1 + b[1] * x); })},
      {"Nelson", from_misfit([](auto* b, const Vector& row) {
         return b[0] - b[1] * row[1] * exp(-b[2] * row.at(2)) - log(row[0]);
       })},
      {"Rat42", from_curve([](auto* b, double x) { return b[0] / (1 + exp(b[1] - b[2] * x)); })},
      {"Rat43", from_curve([](auto* b, double x) {
         return b[0] / pow(1 + exp(b[1] - b[2] * x), 1 / b[3]);
       })},
      {"Roszman1", from_curve([](auto* b, double x) {
         return b[0] - b[1] * x - atan(b[2] / (x - b[3])) / kPi;
       })},
      {"Thurber", from_curve(cubic_ratio)},
  };
  return all;
}

// The numbers after the first `mark` in line, or from its start if there is none.
Vector numbers_after(const std::string& line, char mark) {
  std::istringstream stream(line.substr(line.find(mark) + 1));
  Vector numbers;
  for (double number = 0; stream >> number;) numbers.push_back(number);
  return numbers;
}

}  // namespace

std::vector<std::string> nist_names() {
  std::vector<std::string> names;
  for (const auto& [name, builder] : models()) names.push_back(name);
  return names;
}

NistSet read_nist(const std::string& folder, const std::string& name) {
  constexpr int kFirstParameterLine = 41;
  constexpr int kFirstDataLine = 61;
  const std::string path = folder + "/" + name + ".dat";
  std::ifstream file(path);
  NistSet set;
  Table table;
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    const Vector values = numbers_after(line, '=');
    if (number >= kFirstDataLine) {
      if (values.size() >= 2) table.push_back(values);
    } else if (line.starts_with("Residual Sum of Squares:")) {
      set.certified_sum_of_squares = numbers_after(line, ':').at(0);
    } else if (number >= kFirstParameterLine && values.size() == 4) {
      set.starts[0].push_back(values[0]);
      set.starts[1].push_back(values[1]);
      set.certified_values.push_back(values[2]);
      set.certified_errors.push_back(values[3]);
    }
  }
  if (table.empty() || set.certified_values.empty()) {
    throw std::runtime_error("cannot read a NIST data set from " + path);
  }
  set.problem = models().at(name)(name, set.starts[0], table);
  return set;
}

double correct_digits(const Vector& values, const Vector& certified) {
  Vector errors(certified.size());
  for (size_t j = 0; j < errors.size(); ++j) errors[j] = values.at(j) / certified[j] - 1;
  const double worst = max_norm(errors);
  return worst < 1 ? -std::log10(std::max(worst, 1e-16)) : 0;
}

}  // namespace problems

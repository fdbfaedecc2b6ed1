// The rows of the table. A filter is matched against their names.
#include "workload.h"

namespace benchmarks {
namespace {

using std::to_string;

Row in_form(Form form, const std::string& name, const std::function<WorkloadPointer()>& make) {
  return {name, [form, make] {
            WorkloadPointer workload = make();
            workload->form = form;
            return workload;
          }};
}

Row by_differences(const Row& row) {
  return in_form(Form::kDifferences, row.name + "/differences", row.make);
}

Row equilibrium_row(int n) {
  return {(n <= 10 ? "tiny" : "small") + ("/equilibrium/" + to_string(n)),
          [n] { return chemical_equilibrium(n); }};
}

Row h_equation_row(int n) {
  return {"dense/h-equation/" + to_string(n), [n] { return h_equation(n); }};
}

Row mixing_row(int n) {
  return {"dense/mixing/" + to_string(n), [n] { return orthogonal_mixing(n, 2); }};
}

Row fit_row(int m, int n) {
  return {"fit/peaks/" + to_string(m) + "x" + to_string(n), [m, n] { return peak_fit(m, n); }};
}

}  // namespace

std::vector<Row> all_rows() {
  const std::vector<Row> tiny = {
      equilibrium_row(2), {"tiny/return-mapping/7", return_mapping}, equilibrium_row(10)};
  std::vector<Row> rows = tiny;
  for (const Row& row : tiny) rows.push_back(by_differences(row));
  for (const int n : {16, 17, 30}) rows.push_back(equilibrium_row(n));

  for (const int n : {60, 100, 200, 500, 2000}) rows.push_back(h_equation_row(n));
  for (const int n : {30, 60, 100, 200, 500, 2000}) rows.push_back(mixing_row(n));
  for (const int n : {100, 500, 2000}) {
    rows.push_back(
        {"dense/condition-1e8/" + to_string(n), [n] { return orthogonal_mixing(n, 1e8); }});
  }
  rows.push_back(by_differences(mixing_row(100)));

  rows.push_back({"wide/network/100x2500", [] { return shallow_network(100, 50, 50); }});
  rows.push_back({"wide/network/500x5000", [] { return shallow_network(500, 100, 50); }});

  rows.push_back(fit_row(100, 4));
  rows.push_back(by_differences(fit_row(100, 4)));
  rows.push_back(fit_row(1000, 8));
  rows.push_back(fit_row(10'000, 50));
  rows.push_back(fit_row(1'000'000, 8));
  rows.push_back({"fit/bounds-idle/1000x8", [] { return bounded_peak_fit(1000, 8, false); }});
  rows.push_back({"fit/bounds-active/1000x8", [] { return bounded_peak_fit(1000, 8, true); }});

  for (const int n : {10'000, 1'000'000}) {
    rows.push_back({"banded/bratu/" + to_string(n), [n] { return bratu_1d(n); }});
    rows.push_back({"banded/broyden/" + to_string(n), [n] { return broyden_tridiagonal(n); }});
  }

  rows.push_back(
      in_form(Form::kMatrixFree, "matrix-free/h-equation/2000", [] { return h_equation(2000); }));
  for (const int side : {64, 256}) {
    const std::string name = "matrix-free/bratu/" + to_string(side) + "x" + to_string(side);
    const auto make = [side] { return bratu_2d(side); };
    rows.push_back(in_form(Form::kMatrixFree, name, make));
    rows.push_back(in_form(Form::kPreconditioned, name + "/ssor", make));
  }
  return rows;
}

}  // namespace benchmarks

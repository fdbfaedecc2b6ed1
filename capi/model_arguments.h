#pragma once

#include "models/table.h"
#include "shell.h"

// Argument checks that the shells of several models share.
namespace rootward::capi {

// A caller's matrix. It may be NULL only if it is empty.
inline Table checked_table(const char* name, const double* data, Index rows, Index columns,
                           std::int32_t layout) {
  if (rows < 0 || rows > kMaxDimension || columns < 1 || columns > kMaxDimension) {
    fail(Status::kInvalidArgument, "%s cannot have %" PRId64 " rows and %" PRId64 " columns", name,
         rows, columns);
  }
  return {rows > 0 ? non_null(data, name) : data, rows, columns, is_row_major(layout)};
}

// An enumeration of three values, whose C constants are 0 to 2.
template <class Enum>
Enum one_of_three(const char* name, std::int32_t value, const char* prefix) {
  if (value < 0 || value > 2) {
    fail(Status::kInvalidArgument, "%s = %d; it must be a %s_* constant", name, value, prefix);
  }
  return static_cast<Enum>(value);
}

inline const Problem& problem_of(const rw_problem* handle) {
  return *non_null(handle, "problem")->problem;
}

}  // namespace rootward::capi

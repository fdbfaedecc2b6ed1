#include "shell.h"

namespace rootward::capi {
namespace {

Message& last_error() {
  thread_local Message message;
  return message;
}

}  // namespace

rw_status report(const char* function, Status status, const char* cause) noexcept {
  last_error().format("%s: %s", function, cause);
  return static_cast<rw_status>(status);
}

rw_status report_current_exception(const char* function) noexcept {
  const Failure failure = describe_current_exception();
  return report(function, failure.status, failure.what());
}

bool is_row_major(std::int32_t layout) {
  if (layout != ROOTWARD_ROW_MAJOR && layout != ROOTWARD_COL_MAJOR) {
    fail(Status::kInvalidArgument,
         "layout = %d; it must be ROOTWARD_ROW_MAJOR or ROOTWARD_COL_MAJOR", layout);
  }
  return layout == ROOTWARD_ROW_MAJOR;
}

Problem& editable(rw_problem* handle, unsigned kinds) {
  Problem& problem = *non_null(handle, "problem")->problem;
  if (handle->is_frozen) {
    fail(Status::kInvalidArgument,
         "the problem is frozen, because a solver has been created from it; set callbacks first");
  }
  if ((problem.kind & kinds) == 0) {
    fail(Status::kInvalidArgument, "this does not apply to a %s problem", kind_name(problem.kind));
  }
  return problem;
}

Problem& editable_callbacks(rw_problem* handle, unsigned kinds) {
  Problem& problem = editable(handle, kinds);
  if (problem.model) fail(Status::kInvalidArgument, "this problem's callbacks belong to its model");
  return problem;
}

}  // namespace rootward::capi

const char* rw_last_error() { return rootward::capi::last_error().text(); }

const char* rw_version() { return ROOTWARD_VERSION; }

const char* rw_status_name(rw_status status) {
  constexpr std::array kNames{
      "INTERNAL_ERROR",   "OUT_OF_MEMORY", "UNSUPPORTED", "INVALID_ARGUMENT", "OK",
      "CONTINUE",         "NO_ROOT_FOUND", "STALLED",     "LIMIT_REACHED",    "STOPPED",
      "EVALUATION_FAILED"};
  if (status < ROOTWARD_INTERNAL_ERROR || status > ROOTWARD_EVALUATION_FAILED) return "UNKNOWN";
  return kNames[status - ROOTWARD_INTERNAL_ERROR];
}

#pragma once

#include <rootward/rootward.h>

#include <array>
#include <cinttypes>
#include <cstdarg>
#include <exception>

namespace rootward {

enum class Status : rw_status {
  kOk = ROOTWARD_OK,
  kContinue = ROOTWARD_CONTINUE,
  kNoRootFound = ROOTWARD_NO_ROOT_FOUND,
  kStalled = ROOTWARD_STALLED,
  kLimitReached = ROOTWARD_LIMIT_REACHED,
  kStopped = ROOTWARD_STOPPED,
  kEvaluationFailed = ROOTWARD_EVALUATION_FAILED,
  kInvalidArgument = ROOTWARD_INVALID_ARGUMENT,
  kUnsupported = ROOTWARD_UNSUPPORTED,
  kOutOfMemory = ROOTWARD_OUT_OF_MEMORY,
  kInternalError = ROOTWARD_INTERNAL_ERROR,
};

// Text in fixed storage, so that reporting a failure cannot itself fail.
class Message {
 public:
  Message() { text_[0] = '\0'; }

  // `literal` must outlive the message. Costs nothing, so successes use it.
  void set(const char* literal) { literal_ = literal; }
  [[gnu::format(printf, 2, 3)]] void format(const char* pattern, ...);
  [[gnu::format(printf, 2, 3)]] void append(const char* pattern, ...);
  [[gnu::format(printf, 2, 0)]] void format_list(const char* pattern, std::va_list arguments);
  const char* text() const { return literal_ != nullptr ? literal_ : text_.data(); }

 private:
  const char* literal_ = nullptr;
  std::array<char, 512> text_;
};

// Misuse, a lack of memory, or an interruption (a stop or a limit). The C shells catch it.
struct Failure : std::exception {
  Status status = Status::kInternalError;
  Message message;

  const char* what() const noexcept override { return message.text(); }
};

[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]] void fail(Status status, const char* pattern,
                                                             ...);

// Inside a catch block: whatever was thrown, as a status and a message.
Failure describe_current_exception() noexcept;

}  // namespace rootward

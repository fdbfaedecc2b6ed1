#include "base/failure.h"

#include <cstdio>
#include <new>
#include <stdexcept>

namespace rootward {

void Message::format_list(const char* pattern, std::va_list arguments) {
  // An argument may be this message's own text.
  decltype(text_) result;
  std::vsnprintf(result.data(), result.size(), pattern, arguments);
  text_ = result;
  literal_ = nullptr;
}

void Message::format(const char* pattern, ...) {
  std::va_list arguments;
  va_start(arguments, pattern);
  format_list(pattern, arguments);
  va_end(arguments);
}

void Message::append(const char* pattern, ...) {
  Message tail;
  std::va_list arguments;
  va_start(arguments, pattern);
  tail.format_list(pattern, arguments);
  va_end(arguments);
  format("%s%s", text(), tail.text());
}

void fail(Status status, const char* pattern, ...) {
  Failure failure;
  failure.status = status;
  std::va_list arguments;
  va_start(arguments, pattern);
  failure.message.format_list(pattern, arguments);
  va_end(arguments);
  throw Failure(failure);
}

Failure describe_current_exception() noexcept {
  Failure failure;
  try {
    throw;
  } catch (const Failure& thrown) {
    return thrown;
  } catch (const std::bad_alloc&) {
    failure.status = Status::kOutOfMemory;
    failure.message.set("out of memory");
  } catch (const std::length_error&) {
    failure.status = Status::kOutOfMemory;
    failure.message.set("out of memory: an array would be too long");
  } catch (const std::exception& thrown) {
    failure.message.format("unexpected exception: %s", thrown.what());
  } catch (...) {
    failure.message.set("unexpected exception; callbacks must not throw");
  }
  return failure;
}

}  // namespace rootward

#pragma once

#include <string_view>

#include "iteration/method.h"

// Finds methods and options by name, and checks values against the options table.
namespace rootward {

// Throws for an unknown name, and for a method that cannot do this kind of problem.
const MethodEntry& find_method(const Problem& problem, const char* name);

// The general options, in the order of the reference page; null past the end.
const Option* option_at(Index index);
// Null if neither the table nor the problem's model has the name.
const Option* find_option(const Problem& problem, std::string_view name);
// Throws, suggesting the nearest name among the options and `others`.
[[noreturn]] void report_unknown_name(const Problem& problem, const char* what, const char* name,
                                      std::span<const char* const> others = {});

// Throws unless the types agree, naming the C function to `verb` ("set" or "get") the value with.
void require_type(const char* name, OptionType actual, OptionType used, const char* verb);
// Throws if the method would ignore the option.
void require_applicable(const Option& option, Kind kind, const MethodEntry& method);
void require_in_range(const Option& option, double value);
// The position of `value` among a string option's choices; throws if it is none of them.
Index choice_position(const Option& option, const char* value);
std::string_view choice_at(const Option& option, Index position);

}  // namespace rootward

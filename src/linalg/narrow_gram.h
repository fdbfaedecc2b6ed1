#pragma once

#include "base/views.h"

namespace rootward {

// Up to this many columns syrk spends more on packing its operand than on arithmetic.
inline constexpr Index kNarrowGram = 64;

// Adds A' A to the upper triangle of `gram` and, unless f is empty, A' f to `gradient`.
// A should fit in cache, and have at most kNarrowGram columns.
void add_narrow_gram(ConstMatrix a, ConstVector f, Matrix gram, Vector gradient);

}  // namespace rootward

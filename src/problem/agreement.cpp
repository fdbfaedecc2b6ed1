#include "problem/agreement.h"

#include <bit>
#include <cstring>
#include <vector>

namespace rootward {
namespace {

constexpr Index kMostRanks = Index{1} << 32;

// Errors outrank endings, and a lack of memory outranks the misuse that may follow from it.
Index severity(Status status) {
  const auto code = static_cast<Index>(status);
  return code < 0 ? 100 - code : code;
}

Status status_of(Index severity) {
  return static_cast<Status>(severity > 100 ? 100 - severity : severity);
}

}  // namespace

RollCall::RollCall(Group& group, Index rank) : group_(group), direct_(group), rank_(rank) {
  group.function = reduce_after_roll;
  group.context = this;
}

RollCall::~RollCall() { group_ = direct_; }

std::int32_t RollCall::reduce_after_roll(std::int64_t count, double* values, std::int32_t operation,
                                         void* context) {
  auto& roll = *static_cast<RollCall*>(context);
  roll.answer_ready();
  roll.reduce(view(values, count), static_cast<Reduction>(operation));
  return 0;
}

void RollCall::reduce(Vector values, Reduction operation) {
  try {
    direct_.reduce(values, operation);
  } catch (const Failure& broken) {
    throw Settled{broken};
  }
}

void RollCall::answer_ready() {
  Failure none;
  none.status = Status::kOk;
  answer(none);
}

// The gravest failure wins, and the lowest rank that has it tells the others its cause.
void RollCall::answer(const Failure& own) {
  auto vote = static_cast<double>(severity(own.status) * kMostRanks + (kMostRanks - 1 - rank_));
  reduce({&vote, 1}, Reduction::kMax);
  const Status status = status_of(static_cast<Index>(vote) / kMostRanks);
  if (status == Status::kOk) return;

  const Index speaker = kMostRanks - 1 - static_cast<Index>(vote) % kMostRanks;
  std::array<double, 480> letters{};
  const std::size_t count = speaker == rank_ ? strnlen(own.what(), letters.size() - 1) : 0;
  std::copy_n(reinterpret_cast<const unsigned char*>(own.what()), count, letters.begin());
  reduce(letters, Reduction::kMax);
  Settled shared{own};
  if (own.status != status) {
    std::array<unsigned char, letters.size()> text{};
    std::ranges::copy(letters, text.begin());
    shared.status = status;
    shared.message.format("on rank %" PRId64 ": %s", speaker, text.data());
  }
  throw Settled(shared);
}

Index first_disagreement(Group& group, ConstVector values) {
  std::vector<double> extremes;
  for (const double value : values) {
    const double mark = fingerprint({&value, 1});
    extremes.insert(extremes.end(), {mark, -mark});
  }
  group.reduce(extremes, Reduction::kMax);
  for (Index k = 0; k < length(values); ++k) {
    if (extremes[2 * k] != -extremes[2 * k + 1]) return k;
  }
  return -1;
}

double fingerprint(ConstVector values) {
  std::uint64_t total = 0;
  for (Index i = 0; i < length(values); ++i) {
    // Adding zero makes the two zeros one.
    const auto bits = std::bit_cast<std::uint64_t>(values[i] + 0.0);
    const std::uint64_t spread = (bits ^ (bits >> 32)) + static_cast<std::uint64_t>(i);
    const std::uint64_t product = spread * 0x9e3779b97f4a7c15;
    total += (product ^ (product >> 29)) * 0xbf58476d1ce4e5b9;
  }
  return static_cast<double>(total >> 12);
}

}  // namespace rootward

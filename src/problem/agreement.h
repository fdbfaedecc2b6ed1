#pragma once

#include "base/failure.h"
#include "problem/problem.h"

// How the ranks of a group come to one verdict on what only some of them know.
namespace rootward {

// For work that may fail on one rank alone, such as allocating or checking arguments. While this
// object lives, each reduction of the group is preceded by a roll call, which a rank that has
// failed can answer without knowing what the others were about to reduce.
class RollCall {
 public:
  RollCall(Group& group, Index rank);
  ~RollCall();
  RollCall(const RollCall&) = delete;
  RollCall& operator=(const RollCall&) = delete;

  // If work() throws on any rank, this throws the same status on all. Calls may nest.
  template <class Work>
  void run(Work work) {
    try {
      work();
    } catch (const Settled&) {
      throw;
    } catch (...) {
      answer(describe_current_exception());
    }
    answer_ready();
  }

 private:
  // A failure that needs no further roll call: all ranks know of it, or they cannot be reached.
  struct Settled : Failure {
    explicit Settled(const Failure& cause) : Failure(cause) {}
  };

  static std::int32_t reduce_after_roll(std::int64_t count, double* values, std::int32_t operation,
                                        void* context);
  void reduce(Vector values, Reduction operation);
  void answer_ready();
  void answer(const Failure& own);

  Group& group_;
  Group direct_;
  Index rank_;
};

// Runs work(), under a roll call if the problem is split.
template <class Work>
void on_every_rank(const Distribution& distribution, Work work) {
  if (!distribution.is_split()) return work();
  Group group = distribution.group;
  RollCall(group, distribution.rank).run(work);
}

// The position of the first of the values that is not the same on every rank, or -1. NaN is a
// value.
Index first_disagreement(Group& group, ConstVector values);

// A whole number below 2^52 that changes with the bits of any value.
double fingerprint(ConstVector values);

}  // namespace rootward

#include "methods/broyden_update.h"

namespace rootward {

void BroydenUpdate::reserve(Index history, Index size) {
  require_memory(static_cast<double>(history + 2) * static_cast<double>(size), "Broyden's history", "lower the option \"history\"");
  directions_.resize((history + 2) * size);
  squares_.resize(history + 2);
  history_ = history;
  stride_ = size;
}

void BroydenUpdate::begin(const Space& space, double step_size) {
  space_ = &space;
  lag_ = 1 - step_size;
  count_ = 0;
  commit();
}

void BroydenUpdate::update() {
  const Vector t = next();
  const auto stored = [&](Index k) { return slot(k).first(space_->size()); };
  for (Index k = 0; k + 1 < count_; ++k) {
    const double along = space_->dot(stored(k), t) / squares_[k];
    add_scaled(along, stored(k + 1), t);
    if (lag_ != 0) add_scaled(-lag_ * along, stored(k), t);
  }
  const double overlap = space_->dot(direction(), t);
  const double along = overlap / (squares_[count_ - 1] - overlap);
  scale(1 + along, t, t);
  if (lag_ != 0) add_scaled(-lag_ * along, direction(), t);
}

void BroydenUpdate::commit() {
  squares_[count_] = space_->dot(next(), next());
  ++count_;
}

}  // namespace rootward

// A list of inputs that only grows, and is copied in constant time: copies share all but its newest few.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "shared/base/prefetch.hpp"
#include "shared/sim/frame.hpp"

namespace driftlock::training {

class InputLog {
 public:
  InputLog() = default;
  explicit InputLog(std::vector<Input> inputs);

  void add(Input input) {
    newest_[newest_count_++] = input;
    if (newest_count_ == newest_.size()) share_newest();
  }

  void prefetch_for_add() const { prefetch(newest_[newest_count_]); }

  // Oldest first.
  [[nodiscard]] std::vector<Input> all() const;

 private:
  struct Chunk;

  void share_newest();

  std::shared_ptr<Chunk> shared_;
  std::size_t newest_count_ = 0;
  std::array<Input, 256> newest_{};
};

}  // namespace driftlock::training

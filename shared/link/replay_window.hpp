#pragma once

#include <cstdint>

namespace driftlock::link {

// Lets each datagram number through once. Numbers start at 1; one that is kSize behind the newest is too old to judge.
class ReplayWindow {
 public:
  static constexpr std::uint32_t kSize = 64;

  [[nodiscard]] bool is_fresh(std::uint32_t number) const {
    return number > newest_ || (newest_ - number < kSize && ((seen_ >> (newest_ - number)) & 1) == 0);
  }

  // Only for a fresh number, and only once its datagram has proved genuine.
  void mark(std::uint32_t number) {
    if (number > newest_) {
      seen_ = number - newest_ < kSize ? seen_ << (number - newest_) : 0;
      newest_ = number;
    }
    seen_ |= std::uint64_t{1} << (newest_ - number);
    ++count_;
  }

  [[nodiscard]] std::uint32_t newest() const { return newest_; }

  // The share of the peer's datagrams so far that never came.
  [[nodiscard]] double loss() const { return newest_ == 0 ? 0 : 1 - static_cast<double>(count_) / newest_; }

 private:
  std::uint64_t seen_ = 1;
  std::uint32_t newest_ = 0;
  std::uint32_t count_ = 0;
};

}  // namespace driftlock::link

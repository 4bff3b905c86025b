// On TCP each message follows its size.
#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "shared/base/bytes.hpp"

namespace driftlock::wire {

using SizePrefix = std::uint32_t;

// Cuts a byte stream into messages. It grows only as bytes really come, whatever a prefix promises.
class PrefixedReader {
 public:
  explicit PrefixedReader(std::size_t max_message_bytes, Bytes unread = {})
      : max_message_bytes_(max_message_bytes), buffer_(std::move(unread)), end_(buffer_.size()) {}

  // Where the next bytes go. `fill` then says how many did.
  std::span<std::uint8_t> space() {
    if (start_ > 0) std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
    end_ -= std::exchange(start_, 0);
    buffer_.resize(std::max({buffer_.size(), 2 * end_, kFirstBytes}));
    return std::span{buffer_}.subspan(end_);
  }

  void fill(std::size_t bytes) { end_ += bytes; }

  // The next whole message, until `space` is called.
  [[nodiscard]] std::optional<ByteView> front() const {
    if (is_too_long() || end_ - start_ < sizeof(SizePrefix) + promised()) return std::nullopt;
    return ByteView{buffer_}.subspan(start_ + sizeof(SizePrefix), promised());
  }

  void pop() { start_ += sizeof(SizePrefix) + promised(); }

  [[nodiscard]] bool is_too_long() const { return promised() > max_message_bytes_; }
  [[nodiscard]] Bytes unread() const { return {buffer_.data() + start_, buffer_.data() + end_}; }

 private:
  static constexpr std::size_t kFirstBytes = 2048;

  [[nodiscard]] std::size_t promised() const {
    SizePrefix size = 0;
    if (end_ - start_ >= sizeof size) std::memcpy(&size, &buffer_[start_], sizeof size);
    return size;
  }

  std::size_t max_message_bytes_;
  Bytes buffer_;
  std::size_t start_ = 0;
  std::size_t end_;
};

}  // namespace driftlock::wire

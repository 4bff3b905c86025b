#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace driftlock {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

// A message that many queues hold at once, such as a track on its way to a room's clients.
using SharedBytes = std::shared_ptr<const Bytes>;

inline SharedBytes share(ByteView bytes) { return std::make_shared<const Bytes>(bytes.begin(), bytes.end()); }

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace driftlock

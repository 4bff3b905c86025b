// The names that clients give to racers and rooms.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace driftlock::wire {

inline constexpr std::size_t kMaxNameBytes = 48;

// Why this cannot be a name, in words that follow "the name": it must be 1 to kMaxNameBytes of UTF-8 on one line.
std::optional<std::string> name_fault(std::string_view name);

// The first byte of every datagram for this room. The server picks the room's thread from it.
std::uint8_t route_to(std::string_view room);

}  // namespace driftlock::wire

#include "shared/wire/names.hpp"

#include <flatbuffers/util.h>

namespace driftlock::wire {
namespace {

// Controls, line separators, and the marks that turn the text after them around.
bool disturbs_a_line(int code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::optional<std::string> name_fault(std::string_view name) {
  if (name.empty()) return "is empty";
  if (name.size() > kMaxNameBytes) return "is longer than " + std::to_string(kMaxNameBytes) + " bytes";
  const std::string terminated{name};
  for (const char* next = terminated.c_str(); next < terminated.c_str() + name.size();) {
    const int code = flatbuffers::FromUTF8(&next);
    if (code < 0) return "is not UTF-8";
    if (disturbs_a_line(code)) return "has a control character";
  }
  return std::nullopt;
}

// FNV-1a, folded so that every byte of the name reaches the low bits.
std::uint8_t route_to(std::string_view room) {
  std::uint32_t hash = 2166136261;
  for (const char letter : room) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 16777619;
  return static_cast<std::uint8_t>(hash ^ (hash >> 8) ^ (hash >> 16) ^ (hash >> 24));
}

}  // namespace driftlock::wire

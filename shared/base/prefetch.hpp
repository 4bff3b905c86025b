#pragma once

#include <cstddef>

namespace driftlock {

// A thousand clients' state outgrows the cache between ticks. Asking for all of an object at once waits for memory one
// time, where following its fields would wait for each.
inline void prefetch_bytes(const void* start, std::size_t size) {
  constexpr std::size_t kCacheLine = 64;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < size; at += kCacheLine) __builtin_prefetch(static_cast<const char*>(start) + at);
  if (size > 1) __builtin_prefetch(static_cast<const char*>(start) + size - 1);  // it may start in mid-line
  asm volatile("");  // or g++ takes a function that only prefetches for one with no effect, and drops every call of it
}

inline void prefetch_between(const void* start, const void* end) {
  prefetch_bytes(start, static_cast<const char*>(end) - static_cast<const char*>(start));
}

template <class Object>
void prefetch(const Object& object) {
  prefetch_bytes(&object, sizeof object);
}

}  // namespace driftlock

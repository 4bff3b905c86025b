// Up to `kCapacity` values with no allocation. Unlike an array, it spends nothing on the places that stay unused.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace driftlock {

template <class T, std::size_t kCapacity>
class InplaceVector {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  InplaceVector() {}  // NOLINT(modernize-use-equals-default): the union would delete a defaulted one

  // There must be room.
  template <class... Parts>
  T& emplace_back(Parts&&... parts) {
    return *new (&values[size_++]) T{std::forward<Parts>(parts)...};
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  T* begin() { return values; }
  T* end() { return values + size_; }
  T& operator[](std::size_t index) { return values[index]; }

 private:
  union {
    T values[kCapacity];  // NOLINT(modernize-avoid-c-arrays): its elements begin their lives one by one
  };
  std::size_t size_ = 0;
};

}  // namespace driftlock

// Little-endian fields in and out of a datagram.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <type_traits>

#include "shared/base/bytes.hpp"

namespace driftlock::link {

static_assert(std::endian::native == std::endian::little);

// A number, an enum or an array of bytes.
template <class T>
concept Field = std::has_unique_object_representations_v<T>;

// Reading past the end gives zeroes and clears `ok`, so a parser checks once, after its last field.
class Reader {
 public:
  explicit Reader(ByteView bytes) : rest_(bytes) {}

  ByteView take(std::size_t count) {
    ok_ = ok_ && count <= rest_.size();
    const ByteView taken = rest_.first(ok_ ? count : 0);
    rest_ = rest_.subspan(ok_ ? count : rest_.size());
    return taken;
  }

  template <Field T>
  T get() {
    T value{};
    if (const ByteView bytes = take(sizeof value); ok_) std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  [[nodiscard]] ByteView rest() const { return rest_; }
  [[nodiscard]] bool ok() const { return ok_; }

 private:
  ByteView rest_;
  bool ok_ = true;
};

class Writer {
 public:
  explicit Writer(std::span<std::uint8_t> space) : space_(space) {}

  void append(ByteView bytes) {
    if (bytes.size() > room()) std::abort();                         // our own sizes are wrong; no peer can cause this
    std::copy_n(bytes.data(), bytes.size(), space_.data() + size_);  // g++ 12's ranges::copy goes byte by byte
    size_ += bytes.size();
  }

  template <Field... T>
  void put(const T&... fields) {
    (append({reinterpret_cast<const std::uint8_t*>(&fields), sizeof fields}), ...);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t room() const { return space_.size() - size_; }
  [[nodiscard]] ByteView written() const { return space_.first(size_); }

 private:
  std::span<std::uint8_t> space_;
  std::size_t size_ = 0;
};

}  // namespace driftlock::link

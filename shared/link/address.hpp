#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace driftlock::link {

// IPv4 is held in its IPv6-mapped form, so one host has one value whichever kind of socket heard it.
struct Ip {
  std::array<std::uint8_t, 16> bytes{};

  static Ip v4(std::array<std::uint8_t, 4> octets);
  static std::optional<Ip> parse(const std::string& text);

  [[nodiscard]] bool is_v4() const;
  [[nodiscard]] bool is_wildcard() const { return *this == Ip{} || *this == v4({}); }
  [[nodiscard]] Ip first_bits(int count) const;
  [[nodiscard]] std::string text() const;

  // What limits count by: an IPv4 address, or the /64 that one IPv6 subscriber is given.
  [[nodiscard]] Ip subscriber() const { return is_v4() ? *this : first_bits(64); }

  friend auto operator<=>(const Ip&, const Ip&) = default;
};

struct Address {
  Ip ip;
  std::uint16_t port = 0;
  Ip via{};  // which of our own addresses this peer talks to, and so must be answered from; zero if we have only one

  [[nodiscard]] std::string text() const;

  // For a link to open: "every address" becomes loopback.
  [[nodiscard]] Address as_seen_from_here() const { return {ip.is_wildcard() ? Ip::v4({127, 0, 0, 1}) : ip, port}; }

  friend auto operator<=>(const Address&, const Address&) = default;
};

struct Subnet {
  Ip base;
  int bits = 128;

  // "10.0.0.0/8", "fd00::/16", or one address.
  static std::optional<Subnet> parse(const std::string& text);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool contains(const Ip& ip) const { return ip.first_bits(bits) == base; }
};

}  // namespace driftlock::link

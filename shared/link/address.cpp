#include "shared/link/address.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

namespace driftlock::link {
namespace {

constexpr int kV4Offset = 12;

}  // namespace

Ip Ip::v4(std::array<std::uint8_t, 4> octets) {
  return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, octets[0], octets[1], octets[2], octets[3]}};
}

std::optional<Ip> Ip::parse(const std::string& text) {
  if (std::array<std::uint8_t, 4> octets{}; inet_pton(AF_INET, text.c_str(), octets.data()) == 1) return v4(octets);
  if (Ip ip; inet_pton(AF_INET6, text.c_str(), ip.bytes.data()) == 1) return ip;
  return std::nullopt;
}

bool Ip::is_v4() const { return first_bits(8 * kV4Offset) == v4({}); }

Ip Ip::first_bits(int count) const {
  Ip kept = *this;
  for (std::uint8_t& byte : kept.bytes) {
    byte &= static_cast<std::uint8_t>(0xff00 >> std::clamp(count, 0, 8));
    count -= 8;
  }
  return kept;
}

std::string Ip::text() const {
  std::array<char, INET6_ADDRSTRLEN> buffer{};
  return is_v4() ? inet_ntop(AF_INET, &bytes[kV4Offset], buffer.data(), buffer.size())
                 : inet_ntop(AF_INET6, bytes.data(), buffer.data(), buffer.size());
}

std::string Address::text() const {
  return (ip.is_v4() ? ip.text() : '[' + ip.text() + ']') + ':' + std::to_string(port);
}

std::optional<Subnet> Subnet::parse(const std::string& text) {
  const std::size_t slash = text.find('/');
  const std::optional<Ip> ip = Ip::parse(text.substr(0, slash));
  if (!ip) return std::nullopt;
  if (slash == std::string::npos) return Subnet{*ip};

  std::uint8_t written_bits = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + slash + 1, end, written_bits);
  const int bits = written_bits + (text.find(':') == std::string::npos ? 8 * kV4Offset : 0);
  if (error != std::errc{} || stop != end || bits > 128) return std::nullopt;
  return Subnet{ip->first_bits(bits), bits};
}

std::string Subnet::text() const {
  return base.text() + '/' + std::to_string(bits - (base.is_v4() ? 8 * kV4Offset : 0));
}

}  // namespace driftlock::link

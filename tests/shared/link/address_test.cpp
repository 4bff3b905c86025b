#include "shared/link/address.hpp"

#include <doctest/doctest.h>

namespace driftlock::link {

TEST_CASE("an address reads back as it was written") {
  CHECK(Address{*Ip::parse("192.0.2.7"), 80}.text() == "192.0.2.7:80");
  CHECK(Address{*Ip::parse("2001:db8::1"), 80}.text() == "[2001:db8::1]:80");
  CHECK(Ip::parse("::ffff:192.0.2.7") == Ip::parse("192.0.2.7"));
  for (const char* bad : {"", "localhost", "1.2.3", "1.2.3.256", "[::1]"}) CHECK_FALSE(Ip::parse(bad));
}

TEST_CASE("a subscriber is one IPv4 address or one IPv6 /64") {
  const auto subscriber = [](const char* text) { return Ip::parse(text)->subscriber(); };
  CHECK(subscriber("2001:db8:0:1::1") == subscriber("2001:db8:0:1:ffff::2"));
  CHECK(subscriber("2001:db8:0:1::1") != subscriber("2001:db8:0:2::1"));
  CHECK(subscriber("192.0.2.1") != subscriber("192.0.2.2"));
}

TEST_CASE("a network holds the addresses under its prefix") {
  const Subnet network = *Subnet::parse("10.200.3.4/9");
  CHECK(network.text() == "10.128.0.0/9");
  CHECK(network.contains(*Ip::parse("10.255.255.255")));
  CHECK_FALSE(network.contains(*Ip::parse("10.127.255.255")));
  CHECK_FALSE(Subnet::parse("0.0.0.0/0")->contains(*Ip::parse("2001:db8::1")));
  for (const char* bad : {"10.0.0.0/33", "::/129", "10.0.0.0/", "10.0.0.0/-1", "10.0.0.0/8x"})
    CHECK_FALSE(Subnet::parse(bad));
}

}  // namespace driftlock::link

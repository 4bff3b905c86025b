#include "client/sdk/resolve.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <charconv>

#include "shared/base/bad_input.hpp"

namespace driftlock::client {
namespace {

struct HostAndPort {
  std::string host;
  std::uint16_t port = 0;
};

HostAndPort split_address(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  HostAndPort parts{address.substr(0, colon)};
  const bool bracketed = parts.host.starts_with('[') && parts.host.ends_with(']');
  if (bracketed) parts.host = parts.host.substr(1, parts.host.size() - 2);
  const char* end = address.data() + address.size();
  const bool has_port = colon != std::string::npos && std::from_chars(&address[colon + 1], end, parts.port).ptr == end;
  if (!has_port || parts.port == 0 || parts.host.empty() || (!bracketed && parts.host.find(':') != std::string::npos)) {
    throw BadInput("the address must be host:port or [v6]:port, not \"" + address + '"');
  }
  return parts;
}

}  // namespace

// Of a name's addresses IPv4 comes first, since that is where a server listens unless told otherwise.
link::Address resolve_server(const std::string& address) {
  const auto [host, port] = split_address(address);
  boost::asio::io_context context;
  boost::system::error_code error;
  const auto found =
      boost::asio::ip::udp::resolver{context}.resolve(host, "", boost::asio::ip::resolver_base::flags{}, error);
  if (error || found.empty()) throw std::runtime_error("cannot find " + host + ": " + error.message());
  for (const auto& entry : found) {
    if (const auto ip = entry.endpoint().address(); ip.is_v4()) return {link::Ip::v4(ip.to_v4().to_bytes()), port};
  }
  return {{found.begin()->endpoint().address().to_v6().to_bytes()}, port};
}

}  // namespace driftlock::client

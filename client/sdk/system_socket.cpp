#include "client/sdk/system_socket.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <bit>
#include <cstring>

#include "shared/link/datagram.hpp"

namespace driftlock::client {
namespace {

// More than a tick brings to a socket that eight clients share, so that one call reads them.
constexpr int kDatagramsAtOnce = 10;

// So that a flood cannot keep one read going for ever.
constexpr int kMaxBatches = 256;

struct ReadBatch {
  struct Slot {
    std::array<std::uint8_t, link::kMaxDatagramBytes> bytes;
    alignas(cmsghdr) std::array<std::uint8_t, CMSG_SPACE(sizeof(timespec)) + CMSG_SPACE(sizeof(std::uint32_t))> control;
    iovec span;
  };

  std::array<Slot, kDatagramsAtOnce> slots;
  std::array<mmsghdr, kDatagramsAtOnce> headers;

  int fill(int descriptor) {
    for (int i = 0; i < kDatagramsAtOnce; ++i) {
      Slot& slot = slots[i];
      slot.span = {slot.bytes.data(), slot.bytes.size()};
      headers[i].msg_hdr = {nullptr, 0, &slot.span, 1, slot.control.data(), slot.control.size(), 0};
    }
    return recvmmsg(descriptor, headers.data(), kDatagramsAtOnce, 0, nullptr);
  }
};

template <class Value>
Value control_message(msghdr& header, int type) {
  Value value{};
  for (cmsghdr* each = CMSG_FIRSTHDR(&header); each != nullptr; each = CMSG_NXTHDR(&header, each)) {
    if (each->cmsg_type == type) std::memcpy(&value, CMSG_DATA(each), sizeof value);
  }
  return value;
}

// The kernel stamps by the wall clock, so only a stamp's age is used.
struct ClockReading {
  Duration wall = std::chrono::system_clock::now().time_since_epoch();
  Instant steady = std::chrono::steady_clock::now();

  [[nodiscard]] Instant on_steady_clock(timespec stamp) const {
    const Duration age = wall - (1s * stamp.tv_sec + 1ns * stamp.tv_nsec);
    return steady - (stamp.tv_sec == 0 ? 0s : std::max<Duration>(age, 0s));
  }
};

int connect_to(int descriptor, const link::Address& server) {
  const auto connect_as = [&](const auto& address) {
    return ::connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address);
  };
  const auto& [bytes, scope] = server.ip;
  const in_port_t port = htons(server.port);
  if (server.ip.is_v4())
    return connect_as(sockaddr_in{AF_INET, port, std::bit_cast<std::array<in_addr, 4>>(bytes)[3], {}});
  return connect_as(sockaddr_in6{AF_INET6, port, 0, std::bit_cast<in6_addr>(bytes), scope});
}

std::error_code last_socket_error() { return {errno, std::generic_category()}; }

}  // namespace

SystemSocket::SystemSocket(std::vector<link::Address> server, TransportKind transport, Timestamps timestamps)
    : is_stream_(transport != TransportKind::udp), timestamps_(timestamps), server_(std::move(server)) {}

std::error_code SystemSocket::connect(std::size_t address_index) {
  // A stream has no pings, so the kernel finds out when the server's machine is gone.
  constexpr int kProbeIntervalS = 1;
  constexpr int kSilenceTimeoutMs = 5000;

  close();
  const link::Address& server = server_[address_index];
  descriptor_ = ::socket(server.ip.is_v4() ? AF_INET : AF_INET6,
                         (is_stream_ ? SOCK_STREAM : SOCK_DGRAM) | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (descriptor_ < 0) return last_socket_error();
  const auto set = [&](int level, int option, int value) {
    setsockopt(descriptor_, level, option, &value, sizeof value);
  };
  if (timestamps_ == Timestamps::kernel) set(SOL_SOCKET, SO_TIMESTAMPNS, 1);
  if (is_stream_) {
    set(IPPROTO_TCP, TCP_NODELAY, 1);
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
    set(IPPROTO_TCP, TCP_KEEPIDLE, kProbeIntervalS);
    set(IPPROTO_TCP, TCP_KEEPINTVL, kProbeIntervalS);
    set(IPPROTO_TCP, TCP_USER_TIMEOUT, kSilenceTimeoutMs);
  } else {
    set(SOL_SOCKET, SO_RXQ_OVFL, 1);
  }
  return connect_to(descriptor_, server) == 0 || errno == EINPROGRESS ? std::error_code{} : last_socket_error();
}

void SystemSocket::close() {
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
  is_full_ = false;
  kernel_dropped_ = 0;
}

std::error_code SystemSocket::read(const Receive& receive) {
  ReadBatch batch;
  for (int batches = 0, count = kDatagramsAtOnce; count == kDatagramsAtOnce && batches < kMaxBatches; ++batches) {
    count = batch.fill(descriptor_);
    if (count < 0 && errno != EAGAIN) return last_socket_error();
    const ClockReading clocks;
    for (int i = 0; i < count; ++i) {
      auto& [header, size] = batch.headers[i];
      if (is_stream_ && size == 0) return std::make_error_code(std::errc::connection_reset);
      if (const auto dropped = control_message<std::uint32_t>(header, SO_RXQ_OVFL); dropped > kernel_dropped_) {
        dropped_ += dropped - std::exchange(kernel_dropped_, dropped);
      }
      receive(clocks.on_steady_clock(control_message<timespec>(header, SCM_TIMESTAMPNS)),
              ByteView{batch.slots[i].bytes}.first(size));
    }
  }
  return {};
}

std::error_code SystemSocket::write(ByteView& bytes) {
  const ssize_t sent = ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  if (sent < 0 && (!is_stream_ || errno != EAGAIN)) return last_socket_error();
  bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
  is_full_ = !bytes.empty();
  return {};
}

pollfd SystemSocket::poll_request() const {
  return {descriptor_, static_cast<short>(is_full_ ? POLLIN | POLLOUT : POLLIN), 0};
}

void wait_for_sockets(std::span<pollfd> requests, Instant until) {
  const Instant now = std::chrono::steady_clock::now();
  const Duration span = std::max(until, now) - now;
  const timespec timeout{span / 1s, (span % 1s).count()};
  ppoll(requests.data(), requests.size(), &timeout, nullptr);
}

}  // namespace driftlock::client

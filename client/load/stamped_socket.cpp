#include "client/load/stamped_socket.hpp"

#include <fmt/format.h>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <bit>
#include <cstring>
#include <system_error>

namespace driftlock::load {
namespace {

constexpr int kOtherDescriptors = 32;
constexpr unsigned kDatagramsAtOnce = 4;

struct Inbox {
  struct Slot {
    std::array<std::uint8_t, link::kMaxDatagramBytes> bytes;
    alignas(cmsghdr) std::array<std::uint8_t, CMSG_SPACE(sizeof(timespec)) + CMSG_SPACE(sizeof(std::uint32_t))> notes;
    iovec span;
  };

  std::array<Slot, kDatagramsAtOnce> slots;
  std::array<mmsghdr, kDatagramsAtOnce> headers;

  int fill(int descriptor) {
    for (unsigned i = 0; i < kDatagramsAtOnce; ++i) {
      Slot& slot = slots[i];
      slot.span = {slot.bytes.data(), slot.bytes.size()};
      headers[i].msg_hdr = {nullptr, 0, &slot.span, 1, slot.notes.data(), slot.notes.size(), 0};
    }
    return recvmmsg(descriptor, headers.data(), kDatagramsAtOnce, 0, nullptr);
  }
};

template <class Note>
Note find_note(msghdr& header, int type) {
  Note note{};
  for (cmsghdr* each = CMSG_FIRSTHDR(&header); each != nullptr; each = CMSG_NXTHDR(&header, each)) {
    if (each->cmsg_type == type) std::memcpy(&note, CMSG_DATA(each), sizeof note);
  }
  return note;
}

// The kernel stamps by the wall clock, so only a stamp's age is used.
Instant on_steady_clock(timespec stamp) {
  const Duration age = std::chrono::system_clock::now().time_since_epoch() - (1s * stamp.tv_sec + 1ns * stamp.tv_nsec);
  return std::chrono::steady_clock::now() - (stamp.tv_sec == 0 ? 0s : std::max<Duration>(age, 0s));
}

int connect_to(int descriptor, const link::Address& server) {
  const auto connect_as = [&](const auto& address) {
    return connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address);
  };
  if (!server.ip.is_v4())
    return connect_as(sockaddr_in6{AF_INET6, htons(server.port), 0, std::bit_cast<in6_addr>(server.ip.bytes), 0});
  return connect_as(
      sockaddr_in{AF_INET, htons(server.port), std::bit_cast<std::array<in_addr, 4>>(server.ip.bytes)[3], {}});
}

}  // namespace

void make_room_for_sockets(int count) {
  const auto needed = static_cast<rlim_t>(count) + kOtherDescriptors;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_cur >= needed) return;
  limit.rlim_cur = needed;
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0) {
    throw std::runtime_error(fmt::format(
        "{} clients need {} descriptors, and the hard limit is {}: as root, run `ulimit -Hn {}`, or raise nofile in "
        "/etc/security/limits.conf",
        count, needed, limit.rlim_max, needed));
  }
}

StampedSocket::StampedSocket(const link::Address& server, Transport transport)
    : is_stream_(transport != Transport::udp),
      descriptor_(socket(server.ip.is_v4() ? AF_INET : AF_INET6,
                         (is_stream_ ? SOCK_STREAM : SOCK_DGRAM) | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  constexpr int kOn = 1;
  if (descriptor_ < 0 || setsockopt(descriptor_, SOL_SOCKET, SO_TIMESTAMPNS, &kOn, sizeof kOn) != 0 ||
      setsockopt(descriptor_, is_stream_ ? int{IPPROTO_TCP} : SOL_SOCKET, is_stream_ ? TCP_NODELAY : SO_RXQ_OVFL, &kOn,
                 sizeof kOn) != 0 ||
      (connect_to(descriptor_, server) != 0 && errno != EINPROGRESS)) {
    const int error = errno;
    close(descriptor_);
    throw std::system_error(error, std::generic_category(), "cannot open a socket to " + server.text());
  }
}

StampedSocket::~StampedSocket() { close(descriptor_); }

std::uint32_t StampedSocket::read(const std::function<void(Instant at, ByteView datagram)>& take) {
  if (!unsent_.empty()) send({});
  const std::uint32_t drops_before = drops_;
  Inbox inbox;
  for (int count = kDatagramsAtOnce; count == kDatagramsAtOnce;) {
    count = inbox.fill(descriptor_);
    if (is_stream_ && count < 0 && errno != EAGAIN) take(std::chrono::steady_clock::now(), {});
    for (int i = 0; i < count; ++i) {
      auto& [header, size] = inbox.headers[i];
      drops_ = std::max(drops_, find_note<std::uint32_t>(header, SO_RXQ_OVFL));
      take(on_steady_clock(find_note<timespec>(header, SCM_TIMESTAMPNS)), ByteView{inbox.slots[i].bytes}.first(size));
      if (is_stream_ && size == 0) return 0;
    }
  }
  return drops_ - drops_before;
}

Duration StampedSocket::least_round_trip() const {
  tcp_info info{};
  socklen_t size = sizeof info;
  getsockopt(descriptor_, IPPROTO_TCP, TCP_INFO, &info, &size);
  return 1us * std::min(info.tcpi_min_rtt, info.tcpi_rtt);
}

void StampedSocket::send(ByteView bytes) {
  if (!is_stream_) {
    ::send(descriptor_, bytes.data(), bytes.size(), 0);
    return;
  }
  unsent_.insert(unsent_.end(), bytes.begin(), bytes.end());
  const ssize_t sent = ::send(descriptor_, unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
  unsent_.erase(unsent_.begin(), unsent_.begin() + std::max<ssize_t>(sent, 0));
}

}  // namespace driftlock::load

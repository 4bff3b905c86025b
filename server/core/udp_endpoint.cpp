#include "server/core/udp_endpoint.hpp"

#include <utility>

namespace driftlock::server {

using link::DatagramFate;

// What a tick touches comes first, and fills as few cache lines as it can.
class alignas(64) UdpEndpoint::Connection final : public Peer {
 public:
  struct Handshake {
    crypto::Key ephemeral;
    Bytes accept;
    Lease lease;
  };

  Connection(Instant now, UdpEndpoint& endpoint, const link::Link::Setup& setup, Handshake done)
      : udp_(&endpoint),
        join_by_(now + kJoinTime),
        id(setup.id),
        timer(endpoint.timers_, *this),
        link(now, setup, endpoint.context_.entropy),
        handshake(std::move(done)) {}

  void send(ByteView message) override {
    link.send(message);
    wake();
  }

  void send_reliably(SharedBytes message) override {
    link.send_reliably(std::move(message));
    wake();
  }

  void close(Instant latest) override {
    link.close(latest);
    wake();
  }

  void prefetch_hot_part() const { prefetch_between(this, link.end_of_hot_part()); }

  void prefetch_for_send() const override {
    prefetch_hot_part();
    link.prefetch_for_send();
  }

  void admit(Duration idle_timeout) override { idle_timeout_ = idle_timeout; }
  [[nodiscard]] std::size_t backlog() const override { return link.backlog(); }
  [[nodiscard]] link::Quality quality() const override { return link.quality(); }
  [[nodiscard]] link::Address address() const override { return link.peer(); }

  [[nodiscard]] bool is_client() const { return idle_timeout_ || link.closing(); }
  [[nodiscard]] Instant expires_at() const {
    return idle_timeout_ ? link.quality().heard_at + *idle_timeout_ : join_by_;
  }

  void wake() {
    if (!std::exchange(awake, true)) udp_->awake_.push_back(this);
  }

 private:
  UdpEndpoint* udp_;
  Instant join_by_;
  std::optional<Duration> idle_timeout_;

 public:
  const link::ConnectionId id;
  bool awake = false;
  TimerQueue<Connection>::Timer timer;
  link::Link link;
  const Handshake handshake;
};

UdpEndpoint::UdpEndpoint(RoomManager& room_manager, const crypto::KeyPair& identity, const RoomContext& context)
    : room_manager_(&room_manager),
      identity_(identity),
      context_(context),
      cookies_(context.entropy.draw<crypto::Key>()),
      slots_(2) {}

UdpEndpoint::~UdpEndpoint() = default;

UdpEndpoint::Connection* UdpEndpoint::likely_reader_of(ByteView datagram) const {
  return slots_[slot_of(link::Reader{datagram}.get<link::ConnectionId>())].get();
}

// Each pass follows one more pointer for all the datagrams, so that their waits for memory overlap.
void UdpEndpoint::prefetch_for_receive(std::span<const link::Datagram> datagrams) const {
  const auto for_each_reader = [&](const auto& act) {
    for (const link::Datagram& datagram : datagrams) {
      if (const Connection* connection = likely_reader_of(datagram.bytes())) act(*connection);
    }
  };
  for_each_reader([](const Connection& connection) { connection.prefetch_hot_part(); });
  for_each_reader([](const Connection& connection) { RoomManager::prefetch_member(connection); });
  for_each_reader([](const Connection& connection) {
    if (!connection.link.closing()) RoomManager::prefetch_seat(connection);
  });
}

void UdpEndpoint::receive(Instant now, const link::Address& from, ByteView datagram) {
  link::Reader header{datagram};
  header.get<link::ConnectionId>();
  const bool is_data = header.get<link::Kind>() == link::Kind::data;
  ++datagram_counts_[index_of(is_data ? take_data(now, from, datagram) : take_hello(now, from, datagram))];
}

DatagramFate UdpEndpoint::take_data(Instant now, const link::Address& from, ByteView datagram) {
  Connection* const found = likely_reader_of(datagram);
  if (found == nullptr) return DatagramFate::unknown_connection;
  Connection& connection = *found;

  bool well_formed = true;
  const auto deliver = [&](ByteView message) {
    if (!connection.link.closing() && !room_manager_->receive(now, connection, message)) well_formed = false;
  };
  const DatagramFate fate = connection.link.receive(now, from, datagram, std::cref(deliver));
  if (connection.link.closed() || connection.link.next_wakeup() < connection.timer.due_at()) connection.wake();
  return well_formed ? fate : DatagramFate::malformed;
}

// From the cheapest check to the dearest, and nothing is kept until the address is proven.
DatagramFate UdpEndpoint::take_hello(Instant now, const link::Address& from, ByteView datagram) {
  const std::optional<link::Hello> hello = link::read_hello(datagram);
  if (!hello) return DatagramFate::malformed;
  if (answers_.size() == kMaxQueuedAnswers) return DatagramFate::overflow;
  if (hello->version != wire::kProtocolVersion) {
    const std::string reason = fmt::format("the server speaks protocol version {}, and this client version {}",
                                           wire::kProtocolVersion, hello->version);
    link::write_refusal(*hello, reason, queue_answer(from));
  } else if (!cookies_.verifies(now, from, *hello)) {
    link::write_cookie(*hello, cookies_.sign(now, from, *hello), queue_answer(from));
  } else if (const auto known = by_ephemeral_.find(hello->ephemeral); known != by_ephemeral_.end()) {
    link::write_accept(*hello, known->second->handshake.accept, queue_answer(from));
  } else {
    return shake_hands(now, from, *hello);
  }
  return DatagramFate::accepted;
}

DatagramFate UdpEndpoint::shake_hands(Instant now, const link::Address& from, const link::Hello& hello) {
  Grant grant = context_.quotas.connect(now, from.ip);
  if (!grant.lease) {
    link::write_refusal(hello, grant.refusal, queue_answer(from));
    return DatagramFate::refused;
  }
  using enum crypto::Cipher;
  const link::ConnectionId id = unused_id(hello.route);
  const crypto::Cipher cipher = hello.offers_aes && crypto::has_aes256_gcm() ? aes256_gcm : chacha20_poly1305;
  std::optional<link::NoiseAnswer> answer = link::answer_noise(
      link::prologue_of(hello), hello.ephemeral, identity_,
      crypto::KeyPair::from_secret(context_.entropy.draw<crypto::Key>()), link::write_terms({id, cipher}));
  if (!answer) return DatagramFate::forged;
  link::write_accept(hello, answer->message, queue_answer(from));

  auto& connection = slots_[slot_of(id)] = std::make_unique<Connection>(
      now, *this, link::Link::Setup{id, answer->keys.for_use_with(cipher), from, wire::kMaxClientMessageBytes},
      Connection::Handshake{hello.ephemeral, std::move(answer->message), std::move(grant.lease)});
  by_ephemeral_[hello.ephemeral] = connection.get();
  connection->timer.fire_by(connection->expires_at());
  return DatagramFate::accepted;
}

link::Datagram& UdpEndpoint::queue_answer(const link::Address& to) {
  link::Datagram& answer = answers_.emplace_back();
  answer.peer = to;
  return answer;
}

// Ids that differ in a table's bits still differ in those of one twice its size, so growing it causes no collision.
link::ConnectionId UdpEndpoint::unused_id(link::Route route) {
  if (2 * by_ephemeral_.size() >= slots_.size()) {
    for (auto& connection : std::exchange(slots_, decltype(slots_)(2 * slots_.size()))) {
      if (connection) slots_[slot_of(connection->id)].swap(connection);
    }
  }
  while (true) {
    const link::ConnectionId id = (context_.entropy.draw<link::ConnectionId>() << 8) | route;
    if (!slots_[slot_of(id)]) return id;
  }
}

bool UdpEndpoint::next_datagram(Instant now, link::Datagram& out) {
  if (!answers_.empty()) {
    out = answers_.back();
    answers_.pop_back();
    return true;
  }
  while (Connection* due = timers_.first_due(now)) {
    due->timer.cancel();
    if (now >= due->expires_at()) due->link.close();
    due->wake();
  }
  while (awake_served_ < awake_.size()) {
    Connection& connection = *awake_[awake_served_];
    if (connection.link.next_datagram(now, out)) return true;
    ++awake_served_;
    settle(now, connection);
  }
  awake_.clear();
  awake_served_ = 0;
  return false;
}

void UdpEndpoint::settle(Instant now, Connection& connection) {
  if (!connection.link.closed()) {
    connection.awake = false;
    connection.timer.fire_by(std::min(connection.link.next_wakeup(), connection.expires_at()));
    return;
  }
  room_manager_->disconnect(now, connection);  // it still counts as awake, so nothing can queue it again
  by_ephemeral_.erase(connection.handshake.ephemeral);
  slots_[slot_of(connection.id)].reset();
}

bool UdpEndpoint::has_clients() const {
  return std::ranges::any_of(slots_, [](const auto& connection) { return connection && connection->is_client(); });
}

}  // namespace driftlock::server

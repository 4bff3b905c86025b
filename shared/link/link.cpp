#include "shared/link/link.hpp"

#include <limits>
#include <utility>

namespace driftlock::link {
namespace {

// How long a ping or a pong waits for a datagram that is going anyway.
constexpr Duration kPiggybackDelay = 25ms;
constexpr Duration kFirstPingsInterval = 100ms;
constexpr Duration kChallengeInterval = 40ms;

constexpr std::size_t kMessageHeaderBytes = 3;
constexpr std::size_t kChunkHeaderBytes = 7;
constexpr std::size_t kTimingBytes = 5 + 9;
constexpr std::size_t kChallengeDatagramBytes = kDataHeaderBytes + 9 + crypto::kTagBytes;

// A number is a nonce and must never repeat. This leaves enough of them to send the closes.
constexpr std::uint32_t kLastNumber = std::numeric_limits<std::uint32_t>::max() - 16;

// It wraps after 71 minutes, which differences survive.
std::uint32_t microseconds_in(Duration span) { return static_cast<std::uint32_t>(span / 1us); }

}  // namespace

void write_data(ConnectionId id, std::uint32_t number, const crypto::CipherKey& key, ByteView plain, Datagram& out) {
  Writer header{out.buffer};
  header.put(id, Kind::data, number);
  crypto::encrypt(key, number, header.written(), plain, &out.buffer[kDataHeaderBytes]);
  out.size = kDataHeaderBytes + plain.size() + crypto::kTagBytes;
}

Link::Link(Instant now, const Setup& setup, crypto::Entropy& entropy)
    : id_(setup.id),
      keys_(setup.keys),
      peer_(setup.peer),
      heard_at_(now),
      entropy_(&entropy),
      receiver_(setup.max_message_bytes) {}

DatagramFate Link::receive(Instant now, const Address& from, ByteView datagram, const Deliver& deliver) {
  Reader header{datagram};
  const auto id = header.get<ConnectionId>();
  const auto kind = header.get<Kind>();
  const auto number = header.get<std::uint32_t>();
  if (!header.ok() || kind != Kind::data || datagram.size() > kMaxDatagramBytes) return DatagramFate::malformed;
  if (id != id_ || closed()) return DatagramFate::unknown_connection;
  if (!window_.is_fresh(number)) return DatagramFate::replayed;

  std::array<std::uint8_t, kMaxPlainBytes> plain;  // NOLINT(*-member-init): crypto::decrypt fills what is read
  if (!crypto::decrypt(keys_.receiving, number, datagram.first(kDataHeaderBytes), header.rest(), plain.data())) {
    return DatagramFate::forged;
  }
  window_.mark(number);
  heard_at_ = now;
  if (from != peer_ && number == window_.newest()) note_migration(now, from, datagram.size());

  Reader reader{ByteView{plain}.first(header.rest().size() - crypto::kTagBytes)};
  while (!reader.rest().empty()) {
    if (!read_segment(now, from, reader, deliver) || !reader.ok()) return DatagramFate::malformed;
  }
  return DatagramFate::accepted;
}

bool Link::read_segment(Instant now, const Address& from, Reader& reader, const Deliver& deliver) {
  switch (reader.get<Segment>()) {
    case Segment::message:
      if (const ByteView message = reader.take(reader.get<std::uint16_t>()); reader.ok()) deliver(message);
      return true;
    case Segment::chunk: return read_chunk(false, reader, deliver);
    case Segment::last_chunk: return read_chunk(true, reader, deliver);
    case Segment::ack: sender_.acknowledge({reader.get<std::uint32_t>(), reader.get<std::uint64_t>()}); return true;
    case Segment::ping: unanswered_ping_ = {reader.get<std::uint32_t>(), now}; return true;
    case Segment::pong: read_pong(now, reader); return true;
    case Segment::challenge:
      unanswered_challenge_ = reader.get<std::uint64_t>();
      has_chores_ = true;
      return true;
    case Segment::response:
      if (const auto echoed = reader.get<std::uint64_t>();
          migration_ && migration_->to == from && migration_->challenge == echoed) {
        peer_ = from;
        migration_.reset();
      }
      return true;
    case Segment::close: closes_left_ = 0; return true;
  }
  return false;
}

bool Link::read_chunk(bool last, Reader& reader, const Deliver& deliver) {
  const auto number = reader.get<std::uint32_t>();
  const ByteView bytes = reader.take(reader.get<std::uint16_t>());
  if (!reader.ok()) return false;
  ack_due_ = has_chores_ = true;
  if (receiver_.receive({number, last, bytes}, deliver)) return true;
  close();
  return false;
}

void Link::read_pong(Instant now, Reader& reader) {
  const auto stamp = reader.get<std::uint32_t>();
  const auto held_us = reader.get<std::uint32_t>();
  const std::uint32_t since_us = microseconds_in(now.time_since_epoch()) - stamp;
  if (reader.ok()) round_trip_.add(1us * (std::int64_t{since_us} - held_us));
}

void Link::note_migration(Instant now, const Address& from, std::size_t datagram_bytes) {
  if (!migration_ || migration_->to != from) migration_ = {from, entropy_->draw<std::uint64_t>()};
  has_chores_ = true;
  migration_->credit_bytes += datagram_bytes;
  migration_->challenge_due =
      migration_->credit_bytes >= kChallengeDatagramBytes && now >= migration_->challenged_at + kChallengeInterval;
}

void Link::send(ByteView message) {
  const std::size_t size = message.size();
  if (size > kMaxLossyMessageBytes || lossy_.size() + kMessageHeaderBytes + size > kMaxQueuedLossyBytes) return;
  std::array<std::uint8_t, kMessageHeaderBytes> header{};
  Writer{header}.put(Segment::message, static_cast<std::uint16_t>(size));
  for (const std::uint8_t byte : header) lossy_.push_back(byte);
  lossy_.insert(lossy_.end(), message.begin(), message.end());
}

void Link::send_reliably(SharedBytes message) {
  has_chores_ = true;
  if (!sender_.push(std::move(message))) close();
}

bool Link::next_datagram(Instant now, Datagram& out) {
  if (closed() || (!has_chores_ && now < next_wakeup())) return false;
  if (datagrams_sent_ >= kLastNumber) close();

  Writer writer{std::span{out.buffer}.subspan(kDataHeaderBytes, kMaxPlainBytes)};
  out.peer = peer_;
  if (now >= close_due_at()) {
    writer.put(Segment::close);
    --closes_left_;
  } else if (is_challenge_due()) {
    out.peer = migration_->to;
    write_challenge(now, *migration_, writer);
  } else {
    // Chunks go first, so that a lossy message does not overtake the reliable one that explains it.
    if (has_chores_) write_chores(now, writer);
    write_messages(writer);
    if (writer.room() >= kTimingBytes && (writer.size() > 0 || now >= timing_due_at())) write_timing(now, writer);
  }
  if (writer.size() == 0) return false;
  write_data(id_, ++datagrams_sent_, keys_.sending, writer.written(), out);
  return true;
}

void Link::write_challenge(Instant now, Migration& migration, Writer& writer) {
  writer.put(Segment::challenge, migration.challenge);
  migration.credit_bytes -= kChallengeDatagramBytes;
  migration.challenged_at = now;
  migration.challenge_due = false;
}

void Link::write_chores(Instant now, Writer& writer) {
  if (const auto challenge = std::exchange(unanswered_challenge_, std::nullopt))
    writer.put(Segment::response, *challenge);
  if (std::exchange(ack_due_, false)) {
    const ChunkAck ack = receiver_.ack();
    writer.put(Segment::ack, ack.next, ack.ahead);
  }
  while (writer.room() >= kChunkHeaderBytes) {
    const auto chunk = sender_.next(now, round_trip_.resend_after(), writer.room() - kChunkHeaderBytes);
    if (!chunk) break;
    writer.put(chunk->last ? Segment::last_chunk : Segment::chunk, chunk->number,
               static_cast<std::uint16_t>(chunk->bytes.size()));
    writer.append(chunk->bytes);
  }
  has_chores_ = sender_.backlog() > 0;
}

void Link::write_messages(Writer& writer) {
  ByteView rest{lossy_};
  while (!rest.empty()) {
    const std::size_t size = kMessageHeaderBytes + Reader{rest.subspan(1)}.get<std::uint16_t>();
    if (size > writer.room()) break;
    writer.append(rest.first(size));
    rest = rest.subspan(size);
  }
  lossy_.erase(lossy_.begin(), lossy_.end() - std::ssize(rest));
}

void Link::write_timing(Instant now, Writer& writer) {
  if (const auto ping = std::exchange(unanswered_ping_, std::nullopt)) {
    writer.put(Segment::pong, ping->stamp, microseconds_in(now - ping->came_at));
  }
  if (now < ping_at_) return;
  writer.put(Segment::ping, microseconds_in(now.time_since_epoch()));
  ping_at_ = now + (round_trip_.settled() ? kPingInterval : kFirstPingsInterval);
}

Instant Link::timing_due_at() const {
  return std::min(ping_at_, unanswered_ping_ ? unanswered_ping_->came_at : kNever) + kPiggybackDelay;
}

Instant Link::close_due_at() const { return closing() && backlog() == 0 ? kAtOnce : close_by_; }

Instant Link::next_wakeup() const {
  if (closed()) return kNever;
  if (!lossy_.empty()) return kAtOnce;
  const Instant routine_at = std::min(timing_due_at(), close_due_at());
  if (!has_chores_) return routine_at;
  if (ack_due_ || unanswered_challenge_ || is_challenge_due()) return kAtOnce;
  return std::min(routine_at, sender_.next_wakeup(round_trip_.resend_after()));
}

}  // namespace driftlock::link

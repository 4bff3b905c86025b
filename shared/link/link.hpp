// One end of an encrypted connection, the same on both sides. It carries messages that may be lost and messages that
// may not, measures the path, and follows a peer to a new address once the peer has proved to be there.
#pragma once

#include <optional>

#include "shared/base/prefetch.hpp"
#include "shared/link/chunks.hpp"
#include "shared/link/cursor.hpp"
#include "shared/link/datagram.hpp"
#include "shared/link/noise.hpp"
#include "shared/link/replay_window.hpp"
#include "shared/link/round_trip.hpp"

namespace driftlock::link {

inline constexpr std::size_t kDataHeaderBytes = 9;  // connection id, kind, number
inline constexpr std::size_t kMaxPlainBytes = kMaxDatagramBytes - kDataHeaderBytes - crypto::kTagBytes;
inline constexpr std::size_t kMaxLossyMessageBytes = kMaxPlainBytes - 3;

// A data datagram's plaintext is a run of these, each with its fields.
enum class Segment : std::uint8_t { message = 1, chunk, last_chunk, ack, ping, pong, challenge, response, close };

// Encrypts `plain`, which may already lie where the ciphertext goes.
void write_data(ConnectionId id, std::uint32_t number, const crypto::CipherKey& key, ByteView plain, Datagram& out);

struct Quality {
  Duration round_trip{};
  double loss = 0;  // of the datagrams that the peer sent, 0 to 1
  Instant heard_at = kAtOnce;
};

class Link {
 public:
  static constexpr Duration kPingInterval = 500ms;
  static constexpr std::size_t kMaxQueuedLossyBytes = 8 * kMaxPlainBytes;

  struct Setup {
    ConnectionId id = 0;
    SessionKeys keys;
    Address peer;
    std::size_t max_message_bytes = 0;  // that the peer may send; a longer one closes the link
  };

  Link(Instant now, const Setup& setup, crypto::Entropy& entropy);

  // `deliver` may send on this link and close it.
  DatagramFate receive(Instant now, const Address& from, ByteView datagram, const Deliver& deliver);

  // Goes out once, with the next datagram. Dropped if it is over kMaxLossyMessageBytes or the queue is full.
  void send(ByteView message);

  // Where the part ends that a tick touches, from the start of this object.
  [[nodiscard]] const void* end_of_hot_part() const { return round_trip_.end_of_hot_part(); }
  void prefetch_for_send() const { prefetch_bytes(lossy_.data(), std::min<std::size_t>(lossy_.capacity(), 192)); }

  // Arrives once and in order. A full queue closes the link: its peer has stopped reading.
  void send_reliably(SharedBytes message);

  // Tells the peer, once it has every reliable message or at `latest`.
  void close(Instant latest = kAtOnce) { close_by_ = std::min(close_by_, latest); }

  // Call until it returns false, after anything above and at `next_wakeup`.
  bool next_datagram(Instant now, Datagram& out);
  [[nodiscard]] Instant next_wakeup() const;

  [[nodiscard]] bool closing() const { return close_by_ != kNever; }
  [[nodiscard]] bool closed() const { return closes_left_ == 0; }
  [[nodiscard]] std::size_t backlog() const { return has_chores_ ? sender_.backlog() : 0; }
  [[nodiscard]] const Address& peer() const { return peer_; }
  [[nodiscard]] Quality quality() const { return {round_trip_.typical(), window_.loss(), heard_at_}; }

 private:
  struct Ping {
    std::uint32_t stamp;
    Instant came_at;
  };

  struct Migration {
    Address to;
    std::uint64_t challenge;
    std::size_t credit_bytes = 0;  // what came from there, less what we sent there
    Instant challenged_at = kAtOnce;
    bool challenge_due = false;
  };

  bool read_segment(Instant now, const Address& from, Reader& reader, const Deliver& deliver);
  bool read_chunk(bool last, Reader& reader, const Deliver& deliver);
  void read_pong(Instant now, Reader& reader);
  void note_migration(Instant now, const Address& from, std::size_t datagram_bytes);

  static void write_challenge(Instant now, Migration& migration, Writer& writer);
  [[nodiscard]] bool is_challenge_due() const { return has_chores_ && migration_ && migration_->challenge_due; }
  void write_chores(Instant now, Writer& writer);
  void write_messages(Writer& writer);
  void write_timing(Instant now, Writer& writer);
  [[nodiscard]] Instant timing_due_at() const;
  [[nodiscard]] Instant close_due_at() const;

  // In mid-race a link has only lossy messages and pings to carry, and reads nothing after `round_trip_`.
  ConnectionId id_;
  std::uint32_t datagrams_sent_ = 0;
  SessionKeys keys_;
  Address peer_;
  std::uint8_t closes_left_ = 3;  // nothing acknowledges them
  bool has_chores_ = false;       // there may be a chunk, an ack or a challenge to send or to answer
  ReplayWindow window_;
  Instant heard_at_;
  Instant close_by_ = kNever;
  Bytes lossy_;  // whole segments, ready to copy
  Instant ping_at_ = kAtOnce;
  std::optional<Ping> unanswered_ping_;
  RoundTrip round_trip_;

  crypto::Entropy* entropy_;
  ChunkSender sender_;
  ChunkReceiver receiver_;
  bool ack_due_ = false;
  std::optional<Migration> migration_;
  std::optional<std::uint64_t> unanswered_challenge_;
};

}  // namespace driftlock::link

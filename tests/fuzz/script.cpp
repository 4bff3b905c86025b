#include "tests/fuzz/script.hpp"

namespace driftlock::fuzz {
namespace {

constexpr std::size_t kActs = 5;
constexpr std::size_t kPeers = 3;

}  // namespace

void for_each_step(ByteView script, const std::function<void(const Step&)>& take) {
  for (link::Reader reader{script}; !reader.rest().empty();) {
    const auto head = reader.get<std::uint8_t>();
    const std::size_t size = reader.get<std::uint16_t>();
    take({static_cast<Act>(head % kActs), head / kActs % kPeers, reader.take(std::min(size, reader.rest().size()))});
  }
}

void append(Bytes& script, const Step& step) {
  const std::size_t start = script.size();
  script.resize(start + 3 + step.bytes.size());
  link::Writer writer{std::span{script}.subspan(start)};
  writer.put(static_cast<std::uint8_t>(static_cast<std::size_t>(step.act) + kActs * step.peer),
             static_cast<std::uint16_t>(step.bytes.size()));
  writer.append(step.bytes);
}

void Forger::perform(const Step& step, const std::function<void(ByteView)>& send) {
  const auto send_encrypted = [&](ByteView plain) {
    link::Datagram datagram;
    link::write_data(id, ++datagrams, key, plain.first(std::min(plain.size(), link::kMaxPlainBytes)), datagram);
    send(datagram.bytes());
  };
  if (step.act == Act::datagram) send(step.bytes);
  if (step.act == Act::plaintext) send_encrypted(step.bytes);
  for (ByteView rest = step.bytes; step.act == Act::message && !rest.empty();) {
    const ByteView piece = rest.first(std::min(rest.size(), link::kMaxChunkBytes));
    rest = rest.subspan(piece.size());
    std::array<std::uint8_t, link::kMaxPlainBytes> space{};
    link::Writer plain{space};
    plain.put(rest.empty() ? link::Segment::last_chunk : link::Segment::chunk, chunks++,
              static_cast<std::uint16_t>(piece.size()));
    plain.append(piece);
    send_encrypted(plain.written());
  }
}

}  // namespace driftlock::fuzz

#include "shared/replay/chunk.hpp"

#include <fmt/core.h>

#include <bit>
#include <istream>

#include "shared/base/bad_input.hpp"
#include "shared/replay/replay.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace driftlock::replay {
namespace {

static_assert(std::endian::native == std::endian::little);

std::uint32_t checksum(ByteView bytes, std::uint32_t seed = 0) { return XXH32(bytes.data(), bytes.size(), seed); }

template <class Plain>
ByteView bytes_in(const Plain& value) {
  return {reinterpret_cast<const std::uint8_t*>(&value), sizeof value};
}

struct ChunkHead {
  std::uint32_t kind;
  std::uint32_t body_bytes;
  std::uint32_t body_checksum;
  std::uint32_t head_checksum;

  [[nodiscard]] std::uint32_t own_checksum() const {
    return checksum(bytes_in(*this).first(offsetof(ChunkHead, head_checksum)));
  }
};
static_assert(sizeof(ChunkHead) == kChunkHeadBytes);

void append(Bytes& file, ByteView bytes) { std::ranges::copy(bytes, std::back_inserter(file)); }

// False if the file ends first.
bool fill(std::istream& file, void* space, std::size_t size) {
  file.read(static_cast<char*>(space), static_cast<std::streamsize>(size));
  if (file.bad()) throw BadInput("cannot read it: " + std::generic_category().message(errno));
  return !file.fail();
}

}  // namespace

void append_preamble(Bytes& file) {
  append(file, kSignature);
  append(file, bytes_in(kFormat));
}

void append_chunk(Bytes& file, ChunkKind kind, ByteView body) {
  ChunkHead head{static_cast<std::uint32_t>(kind), static_cast<std::uint32_t>(body.size()), checksum(body), 0};
  head.head_checksum = head.own_checksum();
  append(file, bytes_in(head));
  file.insert(file.end(), body.begin(), body.end());
}

void read_preamble(std::istream& file) {
  auto signature = kSignature;  // so that a file that ends within it is a short replay, not some other file
  std::uint32_t format = 0;
  const bool whole = fill(file, signature.data(), signature.size()) && fill(file, &format, sizeof format);
  if (signature != kSignature) throw BadInput("this is not a Driftlock replay");
  if (!whole) throw BadInput("the file ends before its header");
  if (format != kFormat) {
    throw BadInput(fmt::format("the replay has format {}, and this release reads format {}", format, kFormat));
  }
}

std::optional<Chunk> read_chunk(std::istream& file) {
  ChunkHead head{};
  if (!fill(file, &head, sizeof head)) return std::nullopt;
  if (head.head_checksum != head.own_checksum()) throw BadInput("a chunk's head is damaged: its checksum is wrong");
  if (head.kind >= kCount<ChunkKind>) throw BadInput(fmt::format("a chunk is of the unknown kind {}", head.kind));

  Chunk chunk{static_cast<ChunkKind>(head.kind), {}};
  const std::size_t most = chunk.kind == ChunkKind::track ? kMaxTrackChunkBytes : kMaxChunkBytes;
  if (head.body_bytes > most) {
    throw BadInput(fmt::format("the {} is larger than the limit of {} bytes", name_of(chunk.kind), most));
  }
  // Piece by piece, so that memory follows what the file holds, not what it claims.
  while (chunk.body.size() < head.body_bytes) {
    const std::size_t had = chunk.body.size();
    chunk.body.resize(std::min<std::size_t>(head.body_bytes, had + kMaxChunkBytes));
    if (!fill(file, &chunk.body[had], chunk.body.size() - had)) return std::nullopt;
  }
  if (head.body_checksum != checksum(chunk.body)) {
    throw BadInput(fmt::format("the {} is damaged: its checksum is wrong", name_of(chunk.kind)));
  }
  return chunk;
}

std::uint32_t digest_of(const Frame& frame, std::size_t racer_count) {
  static_assert(sizeof(Input) == 4);
  return checksum(bytes_in(frame.inputs).first(racer_count * sizeof(Input)), frame.retired_seats);
}

}  // namespace driftlock::replay

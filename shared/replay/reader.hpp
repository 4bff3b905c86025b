// Reads a replay from start to end, a block at a time, so a race of any length takes the same memory.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <memory>

#include "shared/replay/chunk.hpp"
#include "shared/replay/replay.hpp"

namespace driftlock::replay {

class Reader {
 public:
  // Reads the header and the packed track. Throws BadInput, with the file's name, the place and the cause.
  explicit Reader(const std::filesystem::path& path);
  Reader(std::unique_ptr<std::istream> file, std::string name);
  ~Reader();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] ByteView packed_track() const { return packed_track_; }

  // Gives nothing once the sound blocks have run out, for whatever reason; `end` then says which.
  std::optional<Block> next();

  // Of the blocks given so far.
  [[nodiscard]] std::uint32_t ticks() const { return ticks_; }

  [[nodiscard]] const End& end() const { return end_; }

  // Throws BadInput if the ending is `damaged`. It is left to the caller so that what came before can be used first.
  void refuse_if_damaged() const;

 private:
  void read_opening();
  std::optional<Chunk> read_next_chunk();
  Bytes read_body(ChunkKind kind);
  std::optional<Block> read_block_or_end();

  std::unique_ptr<std::istream> file_;
  std::string name_;
  std::uint64_t chunk_at_ = 0;
  std::uint64_t next_chunk_at_ = kPreambleBytes;
  Header header_;
  Bytes packed_track_;
  std::uint32_t ticks_ = 0;
  End end_;
  std::string damage_;
};

}  // namespace driftlock::replay

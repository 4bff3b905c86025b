#include "shared/replay/reader.hpp"

#include <fmt/core.h>

#include <fstream>

#include "shared/base/bad_input.hpp"
#include "shared/replay/decode.hpp"

namespace driftlock::replay {
namespace {

std::unique_ptr<std::istream> opened(const std::filesystem::path& path) {
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*file)
    throw BadInput(fmt::format("{}: cannot read it: {}", path.string(), std::generic_category().message(errno)));
  return file;
}

[[noreturn]] void refuse_misplaced(ChunkKind kind) {
  throw BadInput(fmt::format("the {} is out of its place", name_of(kind)));
}

}  // namespace

Reader::Reader(const std::filesystem::path& path) : Reader(opened(path), path.string()) {}

Reader::Reader(std::unique_ptr<std::istream> file, std::string name) : file_(std::move(file)), name_(std::move(name)) {
  try {
    read_opening();
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: byte {}: {}", name_, chunk_at_, error.what()));
  }
}

Reader::~Reader() = default;

std::optional<Block> Reader::next() {
  if (!file_) return std::nullopt;
  try {
    if (std::optional<Block> block = read_block_or_end()) return block;
  } catch (const BadInput& error) {
    end_ = {Ending::damaged};
    damage_ = fmt::format("{}: byte {}, after tick {}: {}", name_, chunk_at_, ticks_, error.what());
  }
  file_.reset();
  return std::nullopt;
}

void Reader::refuse_if_damaged() const {
  if (end_.ending == Ending::damaged) throw BadInput(damage_);
}

void Reader::read_opening() {
  read_preamble(*file_);
  header_ = decode_header(read_body(ChunkKind::header));
  packed_track_ = read_body(ChunkKind::track);
}

std::optional<Chunk> Reader::read_next_chunk() {
  chunk_at_ = next_chunk_at_;
  std::optional<Chunk> chunk = read_chunk(*file_);
  if (chunk) next_chunk_at_ += kChunkHeadBytes + chunk->body.size();
  return chunk;
}

Bytes Reader::read_body(ChunkKind kind) {
  std::optional<Chunk> chunk = read_next_chunk();
  if (!chunk) throw BadInput(fmt::format("the file ends before its {} is whole", name_of(kind)));
  if (chunk->kind != kind) refuse_misplaced(chunk->kind);
  return std::move(chunk->body);
}

std::optional<Block> Reader::read_block_or_end() {
  const std::optional<Chunk> chunk = read_next_chunk();
  if (!chunk) return std::nullopt;
  if (chunk->kind == ChunkKind::end) {
    end_ = decode_end(chunk->body);
    if (file_->peek() != std::istream::traits_type::eof()) throw BadInput("there are bytes after the end");
    return std::nullopt;
  }
  if (chunk->kind != ChunkKind::block) refuse_misplaced(chunk->kind);
  Block block = decode_block(chunk->body, header_);
  if (block.first_tick != ticks_ + 1) throw BadInput(fmt::format("the next block starts at tick {}", block.first_tick));
  ticks_ += static_cast<std::uint32_t>(block.frames.size());
  return block;
}

}  // namespace driftlock::replay

#include "shared/replay/decode.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include "shared/base/bad_input.hpp"
#include "shared/replay/chunk.hpp"
#include "shared/replay/pose.hpp"
#include "shared/wire/flat.hpp"

namespace driftlock::replay {
namespace {

void require(bool in_range, std::string_view what) {
  if (!in_range) throw BadInput(fmt::format("{} is out of range", what));
}

// The result points into `space`.
template <class Root>
const Root& unpacked(ByteView body, Bytes& space) {
  const unsigned long long size = ZSTD_getFrameContentSize(body.data(), body.size());
  require(size <= kMaxChunkBytes, "a chunk's unpacked size");
  space.resize(size);
  const bool whole = ZSTD_decompress(space.data(), space.size(), body.data(), body.size()) == size;
  const Root* root = whole ? wire::verified<Root>(space) : nullptr;
  if (root == nullptr) throw BadInput("a chunk is malformed");
  return *root;
}

std::string text_of(const flatbuffers::String* text) {
  require(text->size() <= wire::kMaxTextBytes, "a name's length");
  return text->str();
}

template <NamedEnum E>
E enum_of(std::uint8_t number, std::string_view what) {
  require(is_valid(E{number}), what);
  return E{number};
}

template <NamedEnum E>
std::optional<E> choice_of(std::int8_t number, std::string_view what) {
  return number < 0 ? std::nullopt : std::optional{enum_of<E>(number, what)};
}

void decode_frames(const dlr::Block& flat, Block& block) {
  const auto seals = wire::span_of(flat.seals());
  const ByteView inputs = wire::span_of(flat.inputs());
  const std::size_t count = seals.size();
  require(count >= 1 && count <= kTicksPerBlock && block.first_tick <= wire::kMaxTick, "a block's span of ticks");
  require(inputs.size() == block.racer_count * sizeof(Input) * count, "a block's count of inputs");
  for (std::size_t index = 0; index < count; ++index) {
    Frame frame{.retired_seats = seals[index].retired_seats(), .paused = seals[index].paused() != 0};
    for (std::size_t seat = 0; seat < block.racer_count; ++seat) {
      const ByteView run = inputs.subspan(seat * sizeof(Input) * count + index);
      const auto axis = [&](std::size_t control) { return static_cast<std::int8_t>(run[control * count]); };
      frame.inputs[seat] = {axis(0), axis(1), axis(2), {run[3 * count]}};
    }
    block.frames.push_back({frame, seals[index].check() ^ digest_of(frame, block.racer_count)});
  }
}

void decode_stills(const dlr::Block& flat, std::size_t prop_count, Block& block) {
  std::uint32_t earliest = block.first_tick == 1 ? 0 : block.first_tick;
  for (const dlr::Still& still : wire::span_of(flat.stills())) {
    require(still.tick() >= earliest && still.tick() < block.first_tick + block.frames.size(), "a pose's tick");
    earliest = still.tick() + 1;
    block.stills.push_back(
        {still.tick(), still.race_tick(), enum_of<Phase>(still.phase(), "a phase"), still.paused() != 0});
  }
  require(flat.poses()->size() == block.stills.size() * block.racer_count, "a block's count of poses");
  require(flat.prop_eyes()->size() == block.stills.size() * prop_count, "a block's count of props");
  for (const dlr::Pose& pose : wire::span_of(flat.poses())) block.poses.push_back(view_of(pose));
  for (const std::uint8_t eyes : *flat.prop_eyes()) block.prop_eyes.push_back(enum_of<Eyes>(eyes, "a prop's eyes"));
}

}  // namespace

Header decode_header(ByteView body) {
  constexpr std::uint64_t kYear10000UnixMs = 253'402'300'800'000;
  Bytes space;
  const auto& flat = unpacked<dlr::Header>(body, space);
  require(flat.started_unix_ms() < kYear10000UnixMs, "the date");
  require(flat.laps() >= 1 && flat.laps() <= kMaxLaps, "the count of laps");
  require(flat.seats()->size() >= 1 && flat.seats()->size() <= kMaxRacers, "the count of seats");
  require(flat.rules()->size() <= wire::kMaxRules, "the count of rules");
  require(flat.prop_count() <= kMaxProps, "the count of props");

  Header header{.release = text_of(flat.release()),
                .sim_version = flat.sim_version(),
                .started = WallTime{WallTime::duration{flat.started_unix_ms()}},
                .room = text_of(flat.room()),
                .track_name = text_of(flat.track_name()),
                .setup = {flat.seed(), flat.laps(), {}},
                .seats = {},
                .rules = {},
                .go_tick = flat.go_tick(),
                .prop_count = flat.prop_count()};
  for (const dlr::Seat* seat : *flat.seats()) {
    header.seats.push_back({text_of(seat->name()), seat->bot()});
    header.setup.entrants.push_back({choice_of<Character>(seat->character(), "a character"),
                                     choice_of<BlinkProfile>(seat->blink(), "a way of blinking")});
  }
  for (const fb::Rule* rule : *flat.rules()) header.rules.push_back({text_of(rule->name()), rule->value()});
  return header;
}

Block decode_block(ByteView body, const Header& header) {
  Bytes space;
  const auto& flat = unpacked<dlr::Block>(body, space);
  Block block;
  block.first_tick = flat.first_tick();
  block.racer_count = header.seats.size();
  decode_frames(flat, block);
  decode_stills(flat, header.prop_count, block);
  return block;
}

End decode_end(ByteView body) {
  Bytes space;
  const auto& flat = unpacked<dlr::End>(body, space);
  require(flat.ending() <= dlr::Ending::MAX, "the ending");
  End end{static_cast<Ending>(flat.ending())};
  if (flat.result() != nullptr) end.result = parse_result(flat.result()->string_view()).result;
  if (end.ending == Ending::finished && !end.result) throw BadInput("the race finished, but has no result");
  return end;
}

}  // namespace driftlock::replay

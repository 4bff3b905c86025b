// A replay's parts to the bytes that are appended to its file.
#pragma once

#include <memory>

#include "shared/replay/replay.hpp"

namespace driftlock::replay {

// It keeps only buffers, so one serves any number of replays.
class Encoder {
 public:
  Encoder();
  ~Encoder();

  // `packed_track` comes from wire::pack_track, which is slow: call that once for each track.
  Bytes opening(const Header& header, ByteView packed_track);
  Bytes block(const Block& block);
  Bytes end(const End& end);

 private:
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
};

}  // namespace driftlock::replay

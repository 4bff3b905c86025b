// The bodies of chunks to plain structs. Each throws BadInput unless every count, index and enum is in range.
#pragma once

#include "shared/replay/replay.hpp"

namespace driftlock::replay {

Header decode_header(ByteView body);
Block decode_block(ByteView body, const Header& header);
End decode_end(ByteView body);

}  // namespace driftlock::replay

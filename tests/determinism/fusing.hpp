#pragma once

#include <string_view>
#include <vector>

namespace driftlock {

// The forms of arithmetic in which this build fused a multiply with an add. There must be none.
std::vector<std::string_view> fused_forms();

}  // namespace driftlock

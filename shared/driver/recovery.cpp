#include "shared/driver/recovery.hpp"

namespace driftlock {
namespace {

constexpr float kBlockedSpeed = 1.5F;
constexpr float kFreeSpeed = 14;
constexpr int kPatienceTicks = 15;
constexpr int kReverseTicks = 32;
constexpr int kForwardTicks = 28;

}  // namespace

// The first try turns toward the line. Later ones pick a side by chance, since the line is what led here.
void Recovery::review(const Racer& racer, Input& input, Random& random) {
  const float speed = length(racer.body.velocity);
  if (speed > kFreeSpeed) attempts_ = manoeuvre_ticks_ = 0;
  blocked_ticks_ = input.throttle > 0 && speed < kBlockedSpeed && manoeuvre_ticks_ == 0 ? blocked_ticks_ + 1 : 0;
  if (blocked_ticks_ > kPatienceTicks) {
    const bool right = attempts_++ == 0 ? input.x > 0 : random.between(0, 1) == 1;
    side_ = right ? kFullStick : -kFullStick;
    manoeuvre_ticks_ = kReverseTicks + kForwardTicks;
  }
  if (manoeuvre_ticks_ == 0) return;
  const bool reversing = manoeuvre_ticks_-- > kForwardTicks;
  input = reversing ? Input{.x = side_, .throttle = -kFullStick} : Input{.throttle = kFullStick};
}

}  // namespace driftlock

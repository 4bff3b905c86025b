#include "server/core/input_window.hpp"

namespace driftlock::server {

bool InputWindow::offer(std::uint32_t tick, Input input) {
  const bool in_reach = tick > 0 && tick <= sealed_tick_ + wire::kMaxInputs && tick + wire::kMaxInputs > sealed_tick_;
  if (!in_reach || has(tick)) return false;
  input = sanitised(input);
  slots_[tick % slots_.size()] = {tick, input};
  newest_tick_ = std::max(newest_tick_, tick);
  if (tick <= sealed_tick_) apply(tick, input);
  return true;
}

Input InputWindow::take_next() {
  if (has(++sealed_tick_)) apply(sealed_tick_, slot(sealed_tick_).input);

  // A level only ever keeps a button down. Putting it down takes an owed press, and that needs a frame with it up
  // first.
  Input sealed = applied_.input;
  for (const Button button : every<Button>()) {
    std::uint8_t& owed = owed_presses_[index_of(button)];
    const bool was_down = sealed_buttons_.has(button);
    sealed.buttons.set(button, owed > 0 ? !was_down : was_down && sealed.buttons.has(button));
    if (owed > 0 && !was_down) --owed;
  }
  sealed_buttons_ = sealed.buttons;
  return sealed;
}

void InputWindow::apply(std::uint32_t tick, Input input) {
  const bool in_order = tick > applied_.tick;
  const Buttons pressed = input.buttons.without(in_order ? applied_.input.buttons : buttons_around(tick));
  for (const Button button : every<Button>()) {
    std::uint8_t& owed = owed_presses_[index_of(button)];
    if (pressed.has(button) && owed < kMaxOwedPresses) ++owed;
  }
  if (in_order) applied_ = {tick, input};
}

// A button that is down in the nearest known input on either side belongs to a press that has been counted.
Buttons InputWindow::buttons_around(std::uint32_t tick) const {
  std::uint32_t after = tick + 1;
  while (!has(after)) ++after;  // `applied_` ends the search
  Buttons around = slot(after).input.buttons;
  for (std::uint32_t before = tick - 1; before > 0 && tick - before < wire::kMaxInputs; --before) {
    if (!has(before)) continue;
    around.add(slot(before).input.buttons);
    break;
  }
  return around;
}

}  // namespace driftlock::server

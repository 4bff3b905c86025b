// How news leaves the core. Calls come from the tick's thread, so an observer must never block.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "shared/files/result.hpp"

namespace driftlock::server {

enum class Severity : std::uint8_t { debug, info, warning };

class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual void note(Severity severity, std::string_view line) = 0;
  virtual void race_finished(const std::string& room, const RaceResult& result) = 0;
};

// Notes that begin with a room's name.
struct RoomLog {
  Observer* observer;
  std::string room;

  template <class... Args>
  void note(Severity severity, fmt::format_string<Args...> text, Args&&... args) const {
    observer->note(severity, fmt::format("room \"{}\": {}", room, fmt::format(text, std::forward<Args>(args)...)));
  }
};

}  // namespace driftlock::server

// HTTP to Agones' sidecar, which is always on this machine. Its .cpp keeps Beast out of the rest.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "shared/link/time.hpp"

namespace driftlock::server {

// Each call blocks, and throws std::runtime_error unless an answer comes. One thread makes the calls.
class Sidecar {
 public:
  static constexpr Duration kPatience = 1s;
  static constexpr std::size_t kMaxAnswerBytes = 1 << 20;  // and of one line of a watch

  struct Answer {
    unsigned status = 0;
    std::string body;

    [[nodiscard]] bool ok() const { return status / 100 == 2; }
  };

  explicit Sidecar(std::uint16_t port);
  ~Sidecar();

  // The sidecar does not count a call with an empty body, so the least is `{}`.
  Answer call(std::string_view method, const std::string& path, std::string json = "{}");

  // Reports the game server's state, such as "Allocated", with each change, until the sidecar hangs up.
  void watch(const std::function<void(const std::string& state)>& report);

  // From any thread: the call under way and all later ones throw.
  void cancel();

 private:
  class Connection;
  struct Context;

  std::uint16_t port_;
  std::unique_ptr<Context> context_;
};

}  // namespace driftlock::server

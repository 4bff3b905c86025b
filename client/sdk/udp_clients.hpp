// Runs any number of clients of one server on the calling thread, each with a socket of its own.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "client/core/client.hpp"

namespace driftlock::client {

class UdpClients {
 public:
  // Throws as `resolve_server` does.
  explicit UdpClients(const std::string& address);
  UdpClients(const UdpClients&) = delete;
  UdpClients& operator=(const UdpClients&) = delete;
  ~UdpClients();

  // The player must outlive this. It is called from `run`, and what it throws comes out of there.
  Client& add(ClientOptions options, Player& player);

  // Calls `action` from `run` on SIGINT and SIGTERM, which then no longer end the program.
  void on_interrupt(std::function<void()> action);

  // Until every client is done, or one more has failed, or the time is up. Returns whether any is still going.
  bool run(Duration at_most = kEndless);

  // From a player: `run` returns as soon as it can.
  void stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace driftlock::client

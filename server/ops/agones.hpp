// A server's life in an Agones fleet: ready, healthy, allocated, and shut down when its players have gone.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "shared/http/http_client.hpp"

namespace driftlock::server {

// The port in AGONES_SDK_HTTP_PORT, or 9358 if that is not set. Throws BadInput. Call it before any thread starts.
std::uint16_t agones_port();

class Agones {
 public:
  struct Settings {
    std::uint16_t port = 0;
    std::string server_key{};  // published as an annotation, so that an allocator can hand it to clients
    Duration period = 1s;      // between health pings, and between tries
    Duration idle_time = 60s;  // how long an allocated server stays up with no players; may be kEndless
  };

  // Called on this class's own thread.
  struct Hooks {
    // Asked before each ping. It should wait for every event loop, so that a loop that hangs stops the pings.
    std::function<std::set<std::string>()> players;
    std::function<void(std::string_view line)> log;
    std::function<void()> idle;  // at most once: the server should stop
  };

  // Make it once the server can take clients. It keeps trying until the sidecar answers.
  Agones(Settings settings, Hooks hooks);
  Agones(const Agones&) = delete;
  Agones& operator=(const Agones&) = delete;

  // Tells the sidecar to shut down, and waits at most a second for it.
  ~Agones();

 private:
  void keep_reporting();
  void keep_watching();
  bool wait_a_period();

  void report(const std::set<std::string>& players);
  void update_list(const std::set<std::string>& players);
  void change_list(std::string_view verb, const std::string& player);
  void check_idle(bool has_players);
  void require(const std::string& path);
  void note(const std::string& line);

  Settings settings_;
  Hooks hooks_;
  HttpClient calls_;
  HttpClient watch_;
  std::atomic<bool> allocated_ = false;

  // The reporting thread's own.
  bool ready_ = false;
  std::set<std::string> listed_;
  std::optional<Instant> idle_since_;
  bool said_idle_ = false;
  std::string last_note_;

  std::mutex mutex_;
  std::condition_variable closing_changed_;
  bool closing_ = false;
  std::thread reporter_;
  std::thread watcher_;
};

}  // namespace driftlock::server

// The real programs, as processes of a test's own.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/scratch.hpp"

namespace driftlock::hosting {

using Words = std::vector<std::string>;
using nlohmann::json;

// Throws if it does not come true within a time that no healthy run comes near.
void await(const std::string& what, const std::function<bool()>& is_true);

// It is killed when this goes.
class Program {
 public:
  // Its environment holds only `variables`.
  Program(const std::string& name, const Words& arguments, const Words& variables = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  void signal(int number) const;
  bool has_exited();
  int exit_status();

  [[nodiscard]] std::string out() const;
  [[nodiscard]] std::string err() const;
  [[nodiscard]] std::vector<json> lines() const;
  [[nodiscard]] long resident_kib() const;

 protected:
  Scratch scratch;

 private:
  int id_ = 0;
  std::optional<int> status_;
};

// On free ports, with a track whose lap takes ten seconds. Throws if it does not start.
class Server : private Scratch, public Program {
 public:
  explicit Server(const Words& arguments);

  [[nodiscard]] int port() const { return ready["port"]; }
  [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(port()); }

  // The whole response.
  [[nodiscard]] std::string http(const std::string& request) const;
  [[nodiscard]] json get(const std::string& path) const;
  [[nodiscard]] json main_room() const { return get("/api/rooms").at(0); }
  void await_tick(int tick) const;

  json ready;
};

}  // namespace driftlock::hosting

// Agones' sidecar as far as a game server can tell, on a loopback port of its own.
#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <sstream>
#include <thread>
#include <vector>

namespace driftlock {

class StandInSidecar {
 public:
  static constexpr int kNeverAnswer = 0;

  // It holds its port at once, but refuses connections until `start`.
  StandInSidecar() : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(socket_, generic, size) != 0 || getsockname(socket_, generic, &size) != 0) {
      throw std::runtime_error("the stand-in sidecar has no port");
    }
    port_ = ntohs(address.sin_port);
  }
  StandInSidecar(const StandInSidecar&) = delete;
  StandInSidecar& operator=(const StandInSidecar&) = delete;

  ~StandInSidecar() {
    shutdown(socket_, SHUT_RDWR);
    if (thread_.joinable()) thread_.join();
    std::ranges::for_each(held_, close);
    close(socket_);
  }

  [[nodiscard]] std::uint16_t port() const { return port_; }

  void start() {
    listen(socket_, SOMAXCONN);
    thread_ = std::thread{[this] {
      for (int peer = 0; (peer = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) serve(peer);
    }};
  }

  void answer(const std::string& path, int status) {
    const std::scoped_lock lock{mutex_};
    statuses_[path] = status;
  }

  // To the newest watch, in two chunks that split the line.
  void announce(const std::string& state) {
    const std::scoped_lock lock{mutex_};
    send_chunk(R"({"result":{"object_meta":{"generation":"1"},"sta)");
    send_chunk(R"(tus":{"state":")" + state + "\"}}}\n");
  }

  void drop_watch() {
    const std::scoped_lock lock{mutex_};
    shutdown(watch_, SHUT_RDWR);
  }

  // A request is its method, path and body, such as: POST /ready {}
  long count(const std::string& request) {
    const std::scoped_lock lock{mutex_};
    return std::ranges::count(requests_, request);
  }

  [[nodiscard]] bool await(const std::string& request, long times = 1) {
    std::unique_lock lock{mutex_};
    return heard_.wait_for(lock, std::chrono::minutes{1},
                           [&] { return std::ranges::count(requests_, request) >= times; });
  }

 private:
  static std::string receive(int peer, std::size_t size) {
    std::string bytes(size, 0);
    if (size > 0) bytes.resize(std::max<ssize_t>(recv(peer, bytes.data(), size, MSG_WAITALL), 0));
    return bytes;
  }

  static void send_text(int peer, const std::string& text) { send(peer, text.data(), text.size(), MSG_NOSIGNAL); }

  void send_chunk(const std::string& text) const {
    std::ostringstream chunk;
    chunk << std::hex << text.size() << "\r\n" << text << "\r\n";
    send_text(watch_, chunk.str());
  }

  void serve(int peer) {
    std::string head;
    for (std::string byte; !head.ends_with("\r\n\r\n") && !(byte = receive(peer, 1)).empty();) head += byte;
    const std::size_t length_at = head.find("Content-Length:");
    const std::string body =
        length_at == std::string::npos ? "" : receive(peer, std::stoul(head.substr(length_at + 15)));
    std::string method;
    std::string path;
    std::istringstream{head} >> method >> path;

    const std::scoped_lock lock{mutex_};
    requests_.push_back(method + ' ' + path + (body.empty() ? "" : ' ' + body));
    heard_.notify_all();
    const int status = statuses_.try_emplace(path, 200).first->second;
    if (path == "/watch/gameserver") {
      send_text(watch_ = peer, "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
    } else if (status != kNeverAnswer) {
      send_text(peer, "HTTP/1.1 " + std::to_string(status) + " Whatever\r\nContent-Length: 2\r\n\r\n{}");
      close(peer);
      return;
    }
    held_.push_back(peer);
  }

  int socket_;
  std::uint16_t port_ = 0;
  std::mutex mutex_;
  std::condition_variable heard_;
  std::vector<std::string> requests_;
  std::map<std::string, int> statuses_;
  std::vector<int> held_;
  int watch_ = -1;
  std::thread thread_;
};

}  // namespace driftlock

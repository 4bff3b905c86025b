// A bad internet, made of real sockets on loopback.
#pragma once

#include <atomic>
#include <map>
#include <thread>

#include "server/net/udp_socket.hpp"
#include "tests/fake/path.hpp"

namespace driftlock::hosting {

link::Address on_loopback(int port);
server::UdpSocket loopback_socket();
void send_one(server::UdpSocket& socket, link::Datagram datagram, const link::Address& to);

// Stands between clients and a server as a NAT does, with a source port for each client.
class Relay {
 public:
  Relay(int server_port, const fake::Conditions& conditions);

  [[nodiscard]] std::string address() const { return front_.address().text(); }
  void change_source_ports() { ++generation_; }

  // Stops it, and returns every datagram that it was given. One that was over 1,200 bytes is empty.
  const std::vector<Bytes>& stop();

 private:
  struct Held {
    link::Address client;
    bool to_server;
    link::Datagram datagram;
  };

  void turn();
  void hold(const link::Address& client, bool to_server, const link::Datagram& datagram);

  link::Address server_;
  fake::Conditions conditions_;
  fake::Path path_{Random{1}};
  server::UdpSocket front_ = loopback_socket();
  std::map<link::Address, server::UdpSocket> backs_;
  std::atomic<int> generation_ = 0;
  int generation_of_backs_ = 0;
  std::multimap<Instant, Held> held_;
  std::vector<Bytes> seen_;
  std::jthread thread_;
};

}  // namespace driftlock::hosting

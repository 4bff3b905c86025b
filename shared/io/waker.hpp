// Joins a core that owns no socket and no clock to Asio. It brings Asio's headers, so only .cpp files include it.
#pragma once

// Boost 1.74's Asio uses <utility> without including it.
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <functional>

#include "shared/base/time.hpp"

namespace driftlock::io {

inline Instant now() { return std::chrono::steady_clock::now(); }

// Calls `turn` at the start, whenever the socket has something to read, and by the time that `turn` last returned.
// Once it is destroyed its context must not run again.
class Waker {
 public:
  Waker(boost::asio::io_context& context, int socket, std::function<Instant()> turn)
      : socket_(socket), readable_(context), timer_(context), turn_(std::move(turn)) {
    watch_socket(true);
    wake();
  }
  Waker(const Waker&) = delete;
  Waker& operator=(const Waker&) = delete;
  ~Waker() { readable_.release(); }

  // While it is not watched it brings no turn, and the kernel does less for each datagram that it carries.
  void watch_socket(bool watch) {
    if (watch == readable_.is_open()) return;
    if (watch) {
      readable_.assign(socket_);
      await_datagram();
    } else {
      readable_.release();
    }
  }

  // Another turn, after whatever else is ready has had one.
  void wake() {
    if (std::exchange(posted_, true)) return;
    boost::asio::post(timer_.get_executor(), [this] {
      posted_ = false;
      take_turn();
    });
  }

 private:
  void await_datagram() {
    if (!readable_.is_open() || std::exchange(is_awaiting_, true)) return;
    readable_.async_wait(boost::asio::posix::descriptor_base::wait_read, [this](boost::system::error_code error) {
      is_awaiting_ = false;
      if (!error) take_turn();
      await_datagram();
    });
  }

  // A timer that rings early costs one empty turn, and setting it on every turn would cost a system call each.
  void take_turn() {
    const Instant next = turn_();
    if (next >= ringing_at_) return;
    if (next <= now()) {
      wake();
      return;
    }
    timer_.expires_at(ringing_at_ = next);
    timer_.async_wait([this](boost::system::error_code error) {
      if (error) return;
      ringing_at_ = kNever;
      take_turn();
    });
  }

  int socket_;
  boost::asio::posix::stream_descriptor readable_;
  boost::asio::steady_timer timer_;
  std::function<Instant()> turn_;
  Instant ringing_at_ = kNever;
  bool posted_ = false;
  bool is_awaiting_ = false;
};

}  // namespace driftlock::io

// A listening TCP socket. It brings Asio's headers, so only .cpp files include it.
#pragma once

#include "shared/io/waker.hpp"
#include "shared/link/address.hpp"

#include <boost/asio/ip/tcp.hpp>

namespace driftlock::io {

// Throws std::system_error, with `what` and the address in its message.
inline boost::asio::ip::tcp::acceptor listen(boost::asio::io_context& context, const link::Address& address,
                                             const std::string& what) try {
  return {context, {boost::asio::ip::make_address(address.ip.text()), address.port}};
} catch (const boost::system::system_error& error) {
  throw std::system_error(error.code().value(), std::generic_category(),
                          "cannot listen on " + what + ' ' + address.text());
}

// Gives each connection to `take`. Once it is destroyed its context must not run again.
class Listener {
 public:
  using Socket = boost::asio::ip::tcp::socket;

  Listener(boost::asio::ip::tcp::acceptor acceptor, std::function<void(Socket)> take)
      : acceptor_(std::move(acceptor)), take_(std::move(take)), pause_(acceptor_.get_executor()) {
    accept();
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  [[nodiscard]] std::uint16_t port() const { return acceptor_.local_endpoint().port(); }

 private:
  void accept() {
    acceptor_.async_accept([this](boost::system::error_code error, Socket socket) {
      if (error) {  // out of descriptors, most likely, and trying again at once would spin
        pause_.expires_after(100ms);
        pause_.async_wait([this](boost::system::error_code /*error*/) { accept(); });
        return;
      }
      take_(std::move(socket));
      accept();
    });
  }

  boost::asio::ip::tcp::acceptor acceptor_;
  std::function<void(Socket)> take_;
  boost::asio::steady_timer pause_;
};

}  // namespace driftlock::io

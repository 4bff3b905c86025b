#include "server/web/http_server.hpp"

#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <optional>
#include <thread>

namespace driftlock::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

// One connection. It lives for as long as an operation on it is under way.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Tcp::socket socket, std::shared_ptr<const HttpServer::Handler> handler)
      : stream_(std::move(socket)), handler_(std::move(handler)) {}

  void read() {
    parser_.emplace();
    parser_->header_limit(HttpServer::kMaxHeaderBytes);
    parser_->body_limit(HttpServer::kMaxBodyBytes);
    stream_.expires_after(HttpServer::kRequestTime);
    http::async_read(stream_, buffer_, *parser_,
                     [self = shared_from_this()](error_code error, std::size_t /*bytes*/) { self->answer(error); });
  }

 private:
  void answer(error_code error) {
    if (error == http::error::header_limit || error == http::error::body_limit) {
      write({error == http::error::body_limit ? 413U : 431U, R"({"error":"the request is too large"})"}, false);
    } else if (error && error != http::error::end_of_stream) {
      write({400, R"({"error":"the request is malformed"})"}, false);
    } else if (!error) {
      const auto& request = parser_->get();
      const std::string target{request.target()};
      const bool is_head = request.method() == http::verb::head;
      write((*handler_)({is_head ? "GET" : std::string{request.method_string()}, target.substr(0, target.find('?'))}),
            request.keep_alive(), is_head);
    }
  }

  void write(HttpResponse answer, bool keep_alive, bool headers_only = false) {
    response_ = {};
    response_.result(answer.status);
    response_.keep_alive(keep_alive);
    response_.set(http::field::content_type, answer.content_type);
    response_.set(http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.content_length(answer.body.size());
    if (!headers_only) response_.body() = std::move(answer.body);
    stream_.expires_after(HttpServer::kRequestTime);
    http::async_write(stream_, response_,
                      [self = shared_from_this(), keep_alive](error_code error, std::size_t /*bytes*/) {
                        if (!error && keep_alive) self->read();
                      });
  }

  boost::beast::tcp_stream stream_;
  std::shared_ptr<const HttpServer::Handler> handler_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
};

}  // namespace

class HttpServer::Listener {
 public:
  Listener(const link::Address& address, Handler handler)
      : handler_(std::make_shared<const Handler>(std::move(handler))),
        acceptor_(context_, {asio::ip::make_address(address.ip.text()), address.port}),
        port_(acceptor_.local_endpoint().port()) {
    accept();
    thread_ = std::thread{[this] { context_.run(); }};
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  ~Listener() {
    context_.stop();
    thread_.join();
  }

  [[nodiscard]] std::uint16_t port() const { return port_; }

 private:
  void accept() {
    acceptor_.async_accept([this](error_code error, Tcp::socket socket) {
      if (error) {  // out of descriptors, most likely, and trying again at once would spin
        pause_.expires_after(100ms);
        pause_.async_wait([this](error_code /*error*/) { accept(); });
        return;
      }
      const auto connections = static_cast<std::size_t>(handler_.use_count() - 1);
      if (connections < kMaxConnections) std::make_shared<Exchange>(std::move(socket), handler_)->read();
      accept();
    });
  }

  std::shared_ptr<const Handler> handler_;
  asio::io_context context_{1};
  Tcp::acceptor acceptor_;
  std::uint16_t port_;
  asio::steady_timer pause_{context_};
  std::thread thread_;
};

HttpServer::HttpServer(const link::Address& address, Handler handler) : address_(address) {
  try {
    listener_ = std::make_unique<Listener>(address, std::move(handler));
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error("cannot listen on HTTP " + address.text() + ": " + error.code().message());
  }
  address_.port = listener_->port();
}

HttpServer::~HttpServer() = default;

}  // namespace driftlock::server

#include "shared/http/http_server.hpp"

#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <optional>
#include <sstream>
#include <thread>

#include "shared/io/listener.hpp"

namespace driftlock {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;
using Request = http::request<http::string_body>;

HttpRequest plain(const Request& request) {
  const std::string target{request.target()};
  const std::size_t mark = target.find('?');
  HttpHeaders headers;
  for (const auto& field : request) {
    headers.emplace(boost::to_lower_copy(std::string{field.name_string()}), std::string{field.value()});
  }
  return {request.method() == http::verb::head ? "GET" : std::string{request.method_string()}, target.substr(0, mark),
          mark == std::string::npos ? "" : target.substr(mark + 1), std::move(headers), request.body()};
}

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
      serve(parser_->get());
    }
  }

  void serve(const Request& request) {
    HttpResponse response = (*handler_)(plain(request));
    if (response.take_over) {
      response.take_over(stream_.release_socket().release(), (std::ostringstream{} << request).str());
    } else {
      write(std::move(response), request.keep_alive(), request.method() == http::verb::head);
    }
  }

  void write(HttpResponse answer, bool keep_alive, bool headers_only = false) {
    response_ = {};
    response_.result(answer.status);
    response_.keep_alive(keep_alive);
    response_.set(http::field::content_type, answer.content_type);
    response_.set(http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : answer.headers) response_.set(name, value);
    response_.content_length(answer.body.size());
    if (!headers_only) response_.body() = std::move(answer.body);
    stream_.expires_after(HttpServer::kRequestTime +
                          1s * (response_.body().size() / HttpServer::kSlowestBytesPerSecond));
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

class HttpServer::Thread {
 public:
  Thread(const link::Address& address, Handler handler)
      : handler_(std::make_shared<const Handler>(std::move(handler))),
        listener_(io::listen(context_, address, "HTTP"), [this](Tcp::socket socket) { take(std::move(socket)); }),
        port_(listener_.port()),
        thread_([this] { context_.run(); }) {}
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

  ~Thread() {
    context_.stop();
    thread_.join();
  }

  [[nodiscard]] std::uint16_t port() const { return port_; }

 private:
  void take(Tcp::socket socket) {
    const auto connections = static_cast<std::size_t>(handler_.use_count() - 1);
    if (connections < kMaxConnections) std::make_shared<Exchange>(std::move(socket), handler_)->read();
  }

  std::shared_ptr<const Handler> handler_;
  asio::io_context context_{1};
  io::Listener listener_;
  std::uint16_t port_;
  std::thread thread_;
};

HttpServer::HttpServer(const link::Address& address, Handler handler)
    : address_(address), thread_(std::make_unique<Thread>(address, std::move(handler))) {
  address_.port = thread_->port();
}

HttpServer::~HttpServer() = default;

}  // namespace driftlock

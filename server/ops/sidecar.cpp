#include "server/ops/sidecar.hpp"

#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <nlohmann/json.hpp>

namespace driftlock::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;

// Empty for a line that has none.
std::string state_in(std::string_view line) {
  const auto event = nlohmann::json::parse(line, nullptr, false);
  const nlohmann::json::json_pointer state{"/result/status/state"};
  return event.contains(state) && event.at(state).is_string() ? event.at(state).get<std::string>() : "";
}

}  // namespace

struct Sidecar::Context : asio::io_context {
  asio::executor_work_guard<executor_type> only_cancel_stops_it{get_executor()};
};

// One request and its answer.
class Sidecar::Connection {
 public:
  Connection(asio::io_context& context, std::uint16_t port, std::string_view method, const std::string& path,
             std::string json)
      : context_(&context), socket_(context) {
    request_.method_string({method.data(), method.size()});
    request_.target(path);
    request_.set(http::field::host, "localhost:" + std::to_string(port));
    request_.set(http::field::content_type, "application/json");
    request_.keep_alive(false);
    request_.body() = std::move(json);
    request_.prepare_payload();
    parser_.body_limit(std::numeric_limits<std::uint64_t>::max());
    await([&](auto done) { socket_.async_connect({asio::ip::address_v4::loopback(), port}, done); });
    await([&](auto done) { http::async_write(socket_, request_, done); });
  }

  void wait_for_ever() { deadline_ = std::chrono::steady_clock::now() + kEndless; }

  // Appends to `body`. False once the answer is whole.
  bool read_more() {
    if (parser_.is_done()) return false;
    if (body().size() > kMaxAnswerBytes) throw std::runtime_error("its answer is too long");
    await([&](auto done) { http::async_read_some(socket_, buffer_, parser_, done); });
    return true;
  }

  std::string& body() { return parser_.get().body(); }
  [[nodiscard]] unsigned status() const { return parser_.get().result_int(); }

 private:
  // Asio gives time limits only to asynchronous operations, so this runs one to its end.
  void await(auto start) {
    if (context_->stopped()) throw std::runtime_error("cancelled");
    std::optional<boost::system::error_code> outcome;
    start([&outcome](boost::system::error_code error, auto... /*bytes*/) { outcome = error; });
    while (!outcome && context_->run_one_until(deadline_) > 0) {
    }
    if (outcome && !*outcome) return;
    if (outcome) throw std::runtime_error(outcome->message());
    socket_.close();
    while (!outcome && context_->run_one() > 0) {  // the aborted operation still points here
    }
    throw std::runtime_error("no answer in time");
  }

  asio::io_context* context_;
  asio::ip::tcp::socket socket_;
  Instant deadline_ = std::chrono::steady_clock::now() + kPatience;
  http::request<http::string_body> request_;
  boost::beast::flat_buffer buffer_{kMaxAnswerBytes};
  http::response_parser<http::string_body> parser_;
};

Sidecar::Sidecar(std::uint16_t port) : port_(port), context_(std::make_unique<Context>()) {}
Sidecar::~Sidecar() = default;

Sidecar::Answer Sidecar::call(std::string_view method, const std::string& path, std::string json) {
  Connection connection{*context_, port_, method, path, std::move(json)};
  while (connection.read_more()) {
  }
  return {connection.status(), std::move(connection.body())};
}

void Sidecar::watch(const std::function<void(const std::string&)>& report) {
  Connection connection{*context_, port_, "GET", "/watch/gameserver", ""};
  connection.wait_for_ever();
  while (connection.read_more()) {
    std::string& text = connection.body();
    for (std::size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n')) {
      report(state_in(std::string_view{text}.substr(0, end)));
      text.erase(0, end + 1);
    }
  }
}

void Sidecar::cancel() { context_->stop(); }

}  // namespace driftlock::server

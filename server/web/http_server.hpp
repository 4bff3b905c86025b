// HTTP/1.1 on a thread of its own. The only file that sees Beast is its .cpp.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "shared/link/address.hpp"
#include "shared/link/time.hpp"

namespace driftlock::server {

struct HttpRequest {
  std::string method;  // HEAD comes as GET
  std::string path;    // without the query
};

struct HttpResponse {
  unsigned status = 200;
  std::string body;
  std::string content_type = "application/json";
};

class HttpServer {
 public:
  // Past these, a connection is closed or a request refused.
  static constexpr std::size_t kMaxConnections = 256;
  static constexpr std::uint32_t kMaxHeaderBytes = 8 << 10;
  static constexpr std::uint32_t kMaxBodyBytes = 16 << 10;
  static constexpr Duration kRequestTime = 10s;

  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  // Throws std::runtime_error, naming the address.
  HttpServer(const link::Address& address, Handler handler);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  [[nodiscard]] const link::Address& address() const { return address_; }

 private:
  class Listener;

  link::Address address_;
  std::unique_ptr<Listener> listener_;
};

}  // namespace driftlock::server

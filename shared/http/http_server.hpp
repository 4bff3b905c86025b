// HTTP/1.1 on a thread of its own. Beast stays behind this header.
#pragma once

#include <functional>
#include <memory>

#include "shared/http/request.hpp"
#include "shared/link/address.hpp"
#include "shared/link/time.hpp"

namespace driftlock {

class HttpServer {
 public:
  // Past these, a connection is closed or a request refused.
  static constexpr std::size_t kMaxConnections = 256;
  static constexpr std::uint32_t kMaxHeaderBytes = 8 << 10;
  static constexpr std::uint32_t kMaxBodyBytes = 16 << 10;
  static constexpr Duration kRequestTime = 10s;
  static constexpr std::size_t kSlowestBytesPerSecond = 32 << 10;  // an answer gets this much longer

  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  // Throws std::system_error, naming the address.
  HttpServer(const link::Address& address, Handler handler);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  [[nodiscard]] const link::Address& address() const { return address_; }

 private:
  class Thread;

  link::Address address_;
  std::unique_ptr<Thread> thread_;
};

}  // namespace driftlock

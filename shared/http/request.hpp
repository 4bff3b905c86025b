// An HTTP request and its answer, as plain data.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace driftlock {

using HttpHeaders = std::map<std::string, std::string, std::less<>>;

struct HttpRequest {
  std::string method;  // HEAD comes as GET
  std::string path;    // without the query, and still percent-encoded
  std::string query{};
  HttpHeaders headers{};  // by their names in lower case
  std::string body{};

  // Empty if it is absent.
  [[nodiscard]] std::string_view header(std::string_view name) const;

  // From the query, decoded.
  [[nodiscard]] std::optional<std::string> parameter(std::string_view name) const;

  // Whether a browser sent it for a page of another site. Other programs send no `Origin`.
  [[nodiscard]] bool is_cross_origin() const;
};

struct HttpResponse {
  unsigned status = 200;
  std::string body{};
  std::string content_type = "application/json";
  HttpHeaders headers{};

  // If set, nothing is sent: this is given the socket to keep, and the request as it came.
  std::function<void(int descriptor, std::string request)> take_over{};
};

// A `%` that two hex digits do not follow stays as it is.
std::string percent_decoded(std::string_view text);

}  // namespace driftlock

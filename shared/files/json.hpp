// Writes JSON without bringing nlohmann's header into every file that reports something.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace driftlock {

// NOLINTBEGIN(google-explicit-constructor): values convert, so that an object reads like the JSON that it makes.
class Json {
 public:
  Json() = default;  // null
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto value) : text_(std::to_string(value)) {}
  Json(float value);   // the shortest text that reads back to the same float; null unless finite
  Json(double value);  // likewise
  Json(std::string_view value);
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}

  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});
  static Json list(std::initializer_list<Json> elements = {});

  Json& add(std::string_view key, const Json& value);  // to an object
  Json& add_all(const Json& other);                    // the members of one object to another
  Json& push(const Json& element);                     // to a list

  // One line.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Json& append(std::string_view entry);

  std::string text_ = "null";
};
// NOLINTEND(google-explicit-constructor)

}  // namespace driftlock

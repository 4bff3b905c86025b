#include "shared/files/json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace driftlock {

Json::Json(float value) {
  if (std::isfinite(value)) text_ = fmt::format("{}", value);
}

Json::Json(double value) : text_(nlohmann::json(value).dump()) {}

Json::Json(std::string_view value)
    : text_(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json result;
  result.text_ = "{}";
  for (const auto& [key, value] : members) result.add(key, value);
  return result;
}

Json Json::list(std::initializer_list<Json> elements) {
  Json result;
  result.text_ = "[]";
  for (const Json& element : elements) result.push(element);
  return result;
}

Json& Json::add(std::string_view key, const Json& value) { return append(Json(key).text_ + ':' + value.text_); }

Json& Json::add_all(const Json& other) {
  return append(std::string_view(other.text_).substr(1, other.text_.size() - 2));
}

Json& Json::push(const Json& element) { return append(element.text_); }

Json& Json::append(std::string_view entry) {
  if (text_.size() > 2 && !entry.empty()) text_.insert(text_.size() - 1, ",");
  text_.insert(text_.size() - 1, entry);
  return *this;
}

}  // namespace driftlock

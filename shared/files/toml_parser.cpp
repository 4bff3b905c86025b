// The only file that sees toml++.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>

#include "shared/base/bad_input.hpp"
#include "shared/files/toml.hpp"
#include "shared/text/text.hpp"

namespace driftlock {

namespace {

// For the slips that toml++'s own words leave obscure.
std::string_view advice_for(std::string_view description) {
  const auto says = [&](std::string_view words) { return description.find(words) != std::string_view::npos; };
  // As in `grass = ...` and `grass.001 = ...`, in either order.
  if (says("key-value pair: cannot redefine existing") && (says("dotted") || says("existing table"))) {
    return "; if a name has a dot in it, put it in quotes";
  }
  return says("\\u00A0") ? "; that is a no-break space, so type a plain one in its place" : "";
}

}  // namespace

class TomlBuilder {
 public:
  explicit TomlBuilder(const std::string& file_name) : file_(std::make_shared<const std::string>(file_name)) {}

  [[nodiscard]] Toml build(const toml::node& node, std::string_view key, int depth) const {
    Toml result;
    result.file_ = file_;
    result.line_ = std::max<std::uint32_t>(node.source().begin.line, 1);
    result.key_ = key.substr(0, kMaxKeyBytes);
    if (key.size() > kMaxKeyBytes) result.refuse(fmt::format("longer than the limit of {} bytes", kMaxKeyBytes));
    if (depth > kMaxTomlDepth) result.refuse(fmt::format("nests deeper than the limit of {}", kMaxTomlDepth));

    if (const auto* table = node.as_table()) {
      result.children_.reserve(table->size());
      for (const auto& [name, child] : *table) result.children_.push_back(build(child, name.str(), depth + 1));
      sort_by_line(result.children_);
      join_lists_of_tables(result.children_);
    } else if (const auto* array = node.as_array()) {
      result.value_ = Toml::List{};
      result.children_.reserve(array->size());
      for (const toml::node& child : *array) result.children_.push_back(build(child, key, depth + 1));
    } else {
      take_single_value(node, result);
    }
    return result;
  }

 private:
  static constexpr std::size_t kMaxKeyBytes = 256;

  static void take_single_value(const toml::node& node, Toml& result) {
    if (const auto* flag = node.as_boolean()) {
      result.value_ = flag->get();
    } else if (const auto* integer = node.as_integer()) {
      result.value_ = integer->get();
    } else if (const auto* real = node.as_floating_point()) {
      result.value_ = real->get();
    } else if (const auto* text = node.as_string()) {
      result.value_ = text->get();
    } else {
      result.refuse("a date or a time means nothing here; put text in quotes");
    }
  }

  static void sort_by_line(std::vector<Toml>& values) { std::ranges::stable_sort(values, {}, &Toml::line_); }

  // To TOML, [[Item]] and [[item]] are two lists.
  static void join_lists_of_tables(std::vector<Toml>& entries) {
    std::map<std::string, Toml*> lists;
    for (Toml& entry : entries) {
      if (!entry.is_list() || entry.children_.empty() || !entry.children_[0].is_table()) continue;
      const auto [first, is_first] = lists.emplace(folded(entry.key_), &entry);
      if (is_first) continue;
      std::ranges::move(entry.children_, std::back_inserter(first->second->children_));
      entry.file_ = nullptr;
    }
    for (const auto& [name, list] : lists) sort_by_line(list->children_);
    std::erase_if(entries, [](const Toml& entry) { return entry.file_ == nullptr; });
  }

  std::shared_ptr<const std::string> file_;
};

Toml Toml::load(const std::filesystem::path& path, std::span<const BulkKey> bulk_keys) {
  return parse(read_file(path, kMaxTomlBytes), path.string(), bulk_keys);
}

Toml Toml::parse(std::string_view text, const std::string& file_name, std::span<const BulkKey> bulk_keys) {
  if (text.find('\0') != std::string_view::npos) throw BadInput(file_name + ":1: not UTF-8 text; save it as UTF-8");
  std::string lines(text);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i] == '\r' && lines[i + 1] != '\n') lines[i] = '\n';  // TOML knows only LF and CRLF
  }
  check_toml_limits(lines, file_name, bulk_keys);
  try {
    return TomlBuilder(file_name).build(toml::parse(lines), "", 0);
  } catch (const toml::parse_error& error) {
    throw BadInput(printable(fmt::format("{}:{}: {}{}", file_name, error.source().begin.line, error.description(),
                                         advice_for(error.description()))));
  }
}

}  // namespace driftlock

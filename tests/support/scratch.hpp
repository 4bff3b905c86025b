#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <string>

#include "shared/base/bad_input.hpp"

namespace driftlock {

// A folder that goes when the test ends. Its name has a space and an accent, as people's folders do.
class Scratch {
 public:
  Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "driftlock tést XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    folder_ = name;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }

  // Returns its path.
  std::string write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return path(name);
  }

 private:
  std::filesystem::path folder_;
};

// The message of the BadInput that `action` throws.
inline std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const BadInput& error) {
    return error.what();
  }
  return "(it was not refused)";
}

}  // namespace driftlock

#define CHECK_HAS(text, part)                                                             \
  {                                                                                       \
    const std::string whole_text = (text); /* NOLINT(performance-*): it may be a name */  \
    CHECK_MESSAGE(whole_text.find(part) != std::string::npos, whole_text.substr(0, 500)); \
  }

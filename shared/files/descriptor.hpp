// What writing a file durably takes, which the standard library lacks.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>
#include <utility>

namespace driftlock {

// Closes a file descriptor when it goes. It is false if the call that should have opened one failed.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  static Descriptor of_folder(const std::filesystem::path& folder) {
    return Descriptor{open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  }

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

inline void sync_file(const std::filesystem::path& path) {
  if (const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)}; !file || fsync(file.number()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

// A new name outlasts a loss of power only once its folder is synced. Not every file system can do that, and the file
// is there either way, so a failure is no error.
inline void sync_folder(const std::filesystem::path& folder) { fsync(Descriptor::of_folder(folder).number()); }

}  // namespace driftlock

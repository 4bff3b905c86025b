#include "shared/files/secret_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "shared/base/bad_input.hpp"
#include "shared/files/text.hpp"

namespace driftlock {
namespace {

constexpr std::size_t kMaxSecretFileBytes = 4096;
constexpr mode_t kOwnerOnly = 0600;

bool fill_if_empty(int file, const std::string& line) {
  if (flock(file, LOCK_EX) != 0) return false;
  return lseek(file, 0, SEEK_END) > 0 ||
         (fchmod(file, kOwnerOnly) == 0 && write(file, line.data(), line.size()) == std::ssize(line) &&
          fsync(file) == 0);
}

}  // namespace

std::string kept_secret(const std::filesystem::path& path, const std::string& fresh) {
  std::error_code absent;
  if (std::filesystem::file_size(path, absent) == 0 || absent) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, kOwnerOnly);
    const int error = file >= 0 && fill_if_empty(file, fresh + '\n') ? 0 : errno;
    if (file >= 0) close(file);
    if (error != 0) throw BadInput(path.string() + ": cannot write: " + std::generic_category().message(error));
  }
  return first_line_of(path);
}

std::string first_line_of(const std::filesystem::path& path) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::string text = read_file(path, kMaxSecretFileBytes);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  if (text.find('\0') != std::string::npos) throw BadInput(path.string() + ": is not text in UTF-8; save it as that");
  text.erase(0, text.find_first_not_of(" \t\r\n"));
  if (text.empty()) throw BadInput(path.string() + ":1: the file is empty");
  text = text.substr(0, text.find_first_of("\r\n"));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace driftlock

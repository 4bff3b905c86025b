#pragma once

#include <filesystem>
#include <string>

namespace driftlock {

// The file's first line. A file that is missing or empty is first given `fresh`, and made its owner's alone; programs
// that do so at the same moment all get the same line. Throws BadInput.
std::string kept_secret(const std::filesystem::path& path, const std::string& fresh);

// The first that is not blank, without the spaces around it. Throws BadInput, also if there is none.
std::string first_line_of(const std::filesystem::path& path);

}  // namespace driftlock

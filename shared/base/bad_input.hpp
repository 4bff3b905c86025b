#pragma once

#include <stdexcept>

namespace driftlock {

// A file, flag or message is at fault, not the program. what() is one line for the person who can mend it.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace driftlock

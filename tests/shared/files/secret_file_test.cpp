#include "shared/files/secret_file.hpp"

#include <doctest/doctest.h>

#include "tests/support/scratch.hpp"

namespace driftlock {

TEST_CASE_FIXTURE(Scratch, "a secret is the same however an editor saved its file") {
  for (const char* saved :
       {"open sesame", "open sesame\r\n", "\xef\xbb\xbfopen sesame\n", "\n open sesame \t\n\nnote\n"})
    CHECK(first_line_of(write("secret", saved)) == "open sesame");
  CHECK_HAS(refusal([&] { first_line_of(write("secret", " \r\n")); }), "secret:1: the file is empty");
  CHECK_HAS(refusal([&] { first_line_of(write("secret", {"\xff\xfeo\0k\0", 6})); }), "secret: is not text in UTF-8");
}

TEST_CASE_FIXTURE(Scratch, "a secret is made once, and then kept") {
  CHECK(kept_secret(path("key"), "first") == "first");
  CHECK(kept_secret(path("key"), "second") == "first");
}

}  // namespace driftlock

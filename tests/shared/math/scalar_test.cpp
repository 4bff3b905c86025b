#include "shared/math/scalar.hpp"

#include "tests/shared/math/near.hpp"

namespace driftlock {

TEST_CASE("truncate goes toward zero, and has one answer for what no int can hold") {
  CHECK(truncate(2.9F) == 2);
  CHECK(truncate(-2.9F) == -2);
  CHECK(truncate(1e30F) == 2'000'000'000);
  CHECK(truncate(-INFINITY) == -2'000'000'000);
  CHECK(truncate(NAN) == -2'000'000'000);
}

TEST_CASE("round_to_int takes halves away from zero") {
  CHECK(round_to_int(2.4F) == 2);
  CHECK(round_to_int(2.5F) == 3);
  CHECK(round_to_int(-2.5F) == -3);
}

TEST_CASE("move_toward stops exactly on its target") {
  CHECK(move_toward(0, 1, 0.75F) == 0.75F);
  CHECK(move_toward(0.75F, 1, 0.75F) == 1);
  CHECK(move_toward(0, -0.5F, 0.75F) == -0.5F);
}

TEST_CASE("clamp turns a NaN into its low end, and is_finite refuses it") {
  CHECK(clamp(NAN, -1, 1) == -1);
  CHECK(is_finite(3e38F));
  CHECK_FALSE(is_finite(NAN));
  CHECK_FALSE(is_finite(-INFINITY));
}

}  // namespace driftlock

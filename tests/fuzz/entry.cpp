// libFuzzer's way in. The first argument is the corpus folder, which is given the honest seeds.
#include <filesystem>
#include <fstream>

#include "tests/fuzz/script.hpp"

using driftlock::fuzz::DRIFTLOCK_FUZZ_SIDE;

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  if (*argc < 2 || !std::filesystem::is_directory((*argv)[1])) return 0;
  int number = 0;
  for (const driftlock::Bytes& seed : DRIFTLOCK_FUZZ_SIDE().seeds()) {
    std::ofstream{std::filesystem::path{(*argv)[1]} / ("seed-" + std::to_string(++number)), std::ios::binary}.write(
        reinterpret_cast<const char*>(seed.data()), std::ssize(seed));
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  DRIFTLOCK_FUZZ_SIDE().run({data, size});
  return 0;
}

// A fuzzer's input, read as what a hostile peer does, step by step. The peer holds real keys, so that its bytes get
// past the cipher and reach everything behind it.
#pragma once

#include <functional>
#include <vector>

#include "shared/link/link.hpp"

namespace driftlock::fuzz {

enum class Act : std::uint8_t {
  datagram,   // as it is
  plaintext,  // encrypted
  message,    // framed and encrypted
  wait,       // for 20 ms, for each of the first byte's value
  other,      // each side has one of its own
};

struct Step {
  Act act;
  std::size_t peer;  // 0 to 2
  ByteView bytes;
};

void for_each_step(ByteView script, const std::function<void(const Step&)>& take);
void append(Bytes& script, const Step& step);

// The sending half of a link, with nothing in it to keep it honest.
struct Forger {
  link::ConnectionId id = 0;
  crypto::CipherKey key{};
  std::uint32_t datagrams = 0;
  std::uint32_t chunks = 0;

  void perform(const Step& step, const std::function<void(ByteView)>& send);
};

struct Side {
  // Returns the last tick that the script led to. Aborts if the code under test breaks a promise.
  std::uint32_t (*run)(ByteView script);

  // Honest exchanges, for a fuzzer to start from.
  std::vector<Bytes> (*seeds)();
};

Side client_side();
Side replay_side();
Side save_side();
Side server_side();
Side state_side();

}  // namespace driftlock::fuzz

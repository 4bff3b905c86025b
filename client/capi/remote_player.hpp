// A player whose decisions are made outside the event loop: it stops the loop to ask for each one.
#pragma once

#include "client/capi/boundary.hpp"
#include "client/sdk/udp_clients.hpp"

namespace driftlock::capi {

class RemotePlayer final : public client::Player {
 public:
  RemotePlayer(const Driver& driver, client::UdpClients& network)
      : driver_(driver), network_(&network), row_(driver.senses.layout.floats()) {}

  void begin(std::optional<int> seat, std::uint64_t /*seed*/) override { seat_ = seat.value_or(0); }
  void sense(const Observation& observation) override;
  bool can_drive(const RaceView& view, int lag_ticks) override;
  Input drive(const RaceView& view, int lag_ticks) override;
  void finish(const client::Outcome& outcome) override { result_ = result_json(outcome.result, seat_); }

  [[nodiscard]] bool is_asking() const { return turn_ == Turn::asking; }
  [[nodiscard]] DriftlockObservation question() const;
  void answer(Input input);

  [[nodiscard]] const std::optional<std::string>& result() const { return result_; }

 private:
  enum class Turn : std::uint8_t { holding, asking, answered };

  Driver driver_;
  client::UdpClients* network_;
  int seat_ = 0;

  std::vector<float> row_;
  std::uint32_t tick_ = 0;
  Status status_ = Status::racing;
  EventSet events_{};  // since the last answer

  Turn turn_ = Turn::holding;
  Input held_{};
  std::uint32_t asked_for_tick_ = 0;
  std::uint32_t held_until_tick_ = 0;
  std::optional<std::string> result_;
};

}  // namespace driftlock::capi

#include "client/tools/load/load_room.hpp"

#include <algorithm>

#include "shared/base/prefetch.hpp"

namespace driftlock::load {
namespace {

// Beyond the network's own. Looking further ahead costs a step for each tick, and a stalled server must not make the
// generator late as well.
constexpr std::uint32_t kMostLagTicks = 7;

// A bot thinks on one tick in this many, and holds its input between. Every tick's input is still sent.
constexpr std::uint32_t kTicksPerThought = 4;

}  // namespace

class LoadRoom::LoadClient final : public client::BotPlayer {
 public:
  LoadClient(LoadRoom& room, LoadClientSetup setup, client::ClientOptions options)
      : BotPlayer(room.context_->plans, kDefaultSkill),
        room_(&room),
        role_(setup.role),
        setup_(std::move(setup)),
        options_(std::move(options)) {
    connect();
  }

  void enter(const wire::Welcome& welcome) override {
    pace_ = welcome.pace;
    if (state_ != State::joining) return;
    has_entered_ = true;
    join_round_trip_ = connection().stats().heard_at - join_sent_at_;
    move_to(State::present);
  }

  void begin(std::optional<int> seat, std::uint64_t seed) override {
    const client::Client& client = connection().client();
    const bool has_reconnected = client.connections_made() > connections_allowed_.value_or(client.connections_made());
    if (has_reconnected) fail("the server came back without the race");
    connections_allowed_ = client.connections_made();
    BotPlayer::begin(seat, seed);
    const client::RaceStats& start = *client.race_stats();
    counted_tick_ = start.tick;
    is_past_countdown_ = false;
    if (std::exchange(race_, start.race) != start.race) counted_filled_inputs_ = 0;
    if (std::exchange(is_rejoining_, false)) ++counters().rejoins;
    if (stats() == nullptr) room_->time_race(start, pace_);
  }

  // A snapshot that never came counts as arriving with the next one.
  void see(const RaceView& view) override {
    const client::RaceStats* race = stats();
    if (race == nullptr) return;
    is_past_countdown_ = view.phase == Phase::racing;
    if (race->tick > counted_tick_ + RaceTimer::kMaxTicksAhead) counted_tick_ = race->tick - 1;
    while (counted_tick_ < race->tick) room_->timer_->note_arrival(race->tick_received_at, ++counted_tick_, role_);
    const client::Replica* replica = connection().client().replica();
    if (replica != nullptr && replica->desync()) ++counters().desyncs;
  }

  Input drive(const RaceView& view, int lag_ticks) override {
    const std::uint32_t thought = room_->input_tick_ / kTicksPerThought;
    const bool is_near = room_->timer_ && std::cmp_less_equal(lag_ticks, room_->timer_->lead_ticks() + kMostLagTicks);
    if (std::exchange(last_thought_, thought) == thought || !is_near) return held_input_;
    if (const client::Replica* replica = connection().client().replica()) adopt(replica->world());
    return held_input_ = BotPlayer::drive(view, lag_ticks);
  }

  void finish(const client::Outcome& /*outcome*/) override {
    connections_allowed_.reset();
    if (std::exchange(room_->finished_race_, race_) != race_) ++counters().races;
  }

  // Null unless it is in the race that the room is timing.
  [[nodiscard]] const client::RaceStats* stats() const {
    const client::RaceStats* race = connection_->client().race_stats();
    return state_ == State::present && race != nullptr && room_->timer_ && race->race == room_->timer_->race()
               ? race
               : nullptr;
  }

  [[nodiscard]] bool is_racing() const { return is_past_countdown_ && stats() != nullptr; }
  [[nodiscard]] bool is_joining() const { return state_ == State::joining || connection_->client().is_downloading(); }
  [[nodiscard]] wire::Role role() const { return role_; }
  client::Connection& connection() { return *connection_; }

  // A stream has no pings. The client's own figure for one would count the wait for our next turn.
  [[nodiscard]] Duration round_trip() const {
    const bool has_pings = setup_.connection.transport == client::TransportKind::udp;
    return has_pings && state_ == State::present ? connection_->client().quality().round_trip : join_round_trip_;
  }

  // Adds what has happened since the last turn.
  void count(Duration elapsed) {
    const client::ConnectionStats before = std::exchange(counted_, connection().stats());
    counters().failed_sends += counted_.failed_sends - before.failed_sends;
    const client::RaceStats* race = stats();
    if (race == nullptr) return;
    counters().client_ns += elapsed / 1ns;
    counters().down_bytes += counted_.bytes_received - before.bytes_received;
    if (race->filled_inputs > counted_filled_inputs_) {
      counters().missed_inputs += race->filled_inputs - std::exchange(counted_filled_inputs_, race->filled_inputs);
    }
    room_->timer_->note_slip(race->slip);
  }

  void send(Instant now) {
    client::Client& client = connection().client();
    if (state_ == State::out) client.leave(now);
    if (client.state() == client::Client::State::connecting) {
      join_sent_at_ = kNever;
    } else if (state_ == State::joining) {
      join_sent_at_ = std::min(join_sent_at_, now);
    }
    connection().send(now);
    census().heard_at = std::max(census().heard_at, connection().stats().heard_at);
    if (client.close_deadline() != kNever) fail(client.failure() ? client.failure()->message : "the server stopped");
  }

  void rejoin() {
    ++counters().churned;
    is_rejoining_ = true;
    move_to(State::joining);
    setup_.socket->close();
    connect();
  }

  void leave(Instant now) {
    move_to(State::out);
    connection().client().leave(now);
  }

  void prefetch_hot_part() const {
    constexpr std::size_t kClientHotBytes = 128;
    const auto* start = reinterpret_cast<const char*>(this);
    prefetch_bytes(start, reinterpret_cast<const char*>(&connection_->client()) - start + kClientHotBytes);
  }

 private:
  enum class State : std::uint8_t { joining, present, out };

  Counters& counters() { return room_->context_->counters; }
  Census& census() { return room_->context_->census; }

  void connect() {
    LoadContext& context = *room_->context_;
    connection_.emplace(setup_.connection, *setup_.socket, options_, *this, context.clients,
                        crypto::Entropy{context.entropy.draw<crypto::Key>()});
    connections_allowed_.reset();
    counted_ = {};
  }

  void move_to(State state) {
    census().present += (state == State::present ? 1 : 0) - (state_ == State::present ? 1 : 0);
    state_ = state;
  }

  void fail(std::string_view cause) {
    if (state_ == State::out) return;
    move_to(State::out);
    ++(has_entered_ ? census().lost : census().refused);
    if (!census().cause.empty()) return;
    census().cause = cause;
    census().cause_heard_at = connection().stats().heard_at;
  }

  // What every tick reads comes first.
  LoadRoom* room_;
  wire::Role role_;
  State state_ = State::joining;
  bool is_past_countdown_ = false;
  std::uint32_t counted_tick_ = 0;
  std::uint32_t counted_filled_inputs_ = 0;
  std::uint32_t last_thought_ = 0;
  Input held_input_;
  client::ConnectionStats counted_;
  std::optional<client::Connection> connection_;

  LoadClientSetup setup_;
  client::ClientOptions options_;
  wire::Pace pace_ = wire::Pace::realtime;
  std::optional<std::uint32_t> race_;
  std::optional<int> connections_allowed_;  // in a race: one more may have reached another run of the server
  bool has_entered_ = false;
  bool is_rejoining_ = false;
  Instant join_sent_at_ = kNever;
  Duration join_round_trip_ = kEndless;
};

LoadRoom::LoadRoom(const LoadRoomSetup& setup, std::span<const LoadClientSetup> clients, LoadContext& context)
    : context_(&context), input_delay_(setup.input_delay), least_round_trip_(setup.least_round_trip) {
  const auto shared_replica = std::make_shared<client::SharedReplica>();
  for (const LoadClientSetup& each : clients) {
    client::ClientOptions options = setup.options;
    options.join.name = "load-" + std::to_string(clients_.size() + 1);
    options.join.token = context.entropy.draw<wire::Token>();
    options.join.role = each.role;
    options.join.feed = each.feed;
    options.join.stay = true;
    if (each.role == wire::Role::spectator) options.join.senses.reset();
    options.timing.is_manual = true;
    options.shared_replica = shared_replica;
    clients_.push_back(std::make_unique<LoadClient>(*this, each, std::move(options)));
  }
}

LoadRoom::~LoadRoom() = default;

// The clients share a path, so the least of their round trips is the one that no queue has lengthened.
void LoadRoom::time_race(const client::RaceStats& start, wire::Pace pace) {
  Duration round_trip = kEndless;
  for (const auto& each : clients_) round_trip = std::min(round_trip, each->round_trip());
  timer_ = std::make_unique<RaceTimer>(start, pace, input_delay_ + std::max(round_trip, least_round_trip_),
                                       context_->counters);
}

void LoadRoom::receive(Instant now) {
  for (const auto& each : clients_) each->prefetch_hot_part();
  for (const auto& each : clients_) each->connection().prefetch_state();
  for (const auto& each : clients_) each->connection().receive(now);
}

void LoadRoom::send(Instant now) {
  const Duration elapsed = now - std::exchange(turn_at_, now);
  if (std::ranges::none_of(clients_, [](const auto& each) { return each->stats() != nullptr; })) timer_.reset();
  for (const auto& each : clients_) each->count(elapsed);
  if (timer_) input_tick_ = timer_->plan(now, input_delay_);

  // The bots think one after another, while the replica and the track are in the cache.
  for (const auto& each : clients_) {
    if (each->stats() != nullptr) each->connection().client().schedule_inputs(input_tick_);
    each->connection().client().advance(now);
  }
  for (const auto& each : clients_) each->send(now);
  is_joining_ = std::ranges::any_of(clients_, &LoadClient::is_joining);
  if (!has_started_ && std::ranges::all_of(clients_, &LoadClient::is_racing)) {
    has_started_ = true;
    ++context_->census.rooms_started;
  }
}

// A little over a tick, so that in a race it is always the plan that sets the time.
Instant LoadRoom::next_turn_at() const {
  return std::min(turn_at_ + wire::kTick + 5ms, timer_ ? timer_->next_plan_at() : kNever);
}

bool LoadRoom::churn() {
  for (std::size_t tried = 0; tried < clients_.size(); ++tried) {
    LoadClient& each = *clients_[next_to_churn_++ % clients_.size()];
    if (each.role() != wire::Role::racer || each.stats() == nullptr) continue;
    each.rejoin();
    return true;
  }
  return false;
}

void LoadRoom::count_overdue(Counters& into) const {
  for (const auto& each : clients_) {
    if (const client::RaceStats* race = each->stats()) timer_->count_overdue(turn_at_, race->tick, each->role(), into);
  }
}

void LoadRoom::leave(Instant now) {
  for (const auto& each : clients_) each->leave(now);
}

bool LoadRoom::has_left() const {
  return std::ranges::all_of(clients_, [](const auto& each) { return each->connection().client().done(); });
}

}  // namespace driftlock::load

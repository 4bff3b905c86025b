#include "client/load/squad.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <utility>

#include "shared/base/prefetch.hpp"
#include "shared/sim/step.hpp"
#include "shared/wire/names.hpp"

namespace driftlock::load {
namespace {

constexpr Duration kLeavingTime = 500ms;

// Looking further ahead costs a step for each tick, and a stalled server must not make the generator late as well.
constexpr std::uint32_t kMostLagTicks = 8;

// A bot thinks on one tick in this many, and holds its input between. Every tick's input is still sent.
constexpr std::uint32_t kTicksPerThought = 4;

std::unique_ptr<Line> new_line(const SquadSetup& setup, link::Entropy& entropy) {
  const std::string& room = setup.join.room;
  if (setup.transport == Transport::tcp) return tcp_line();
  if (setup.transport == Transport::ws) return websocket_line(setup.server, room, entropy.draw<std::uint32_t>());
  return udp_line({wire::kProtocolVersion, wire::route_to(room), setup.server_key, kDialTime},
                  link::Entropy{entropy.draw<link::Key>()});
}

}  // namespace

Squad::Squad(const SquadSetup& setup, Depot& depot) : depot_(&depot), input_delay_(setup.input_delay) {
  for (int number = 1; number <= setup.size; ++number) {
    Member& member = members_.emplace_back();
    member.line = new_line(setup, depot.entropy);
    member.papers->join = setup.join;
    member.papers->join.name = "load-" + std::to_string(number);
    member.papers->join.token = depot.entropy.draw<wire::Token>();
    member.papers->join.sim_version = kSimVersion;
    member.papers->join.stay = true;
  }
}

void Squad::prepare_for_visit() const {
  for (const Member& member : members_) prefetch(member);
  for (const Member& member : members_) member.line->prepare_for_use();
}

void Squad::receive(Instant at, int client, ByteView datagram) {
  Member& member = members_[client];
  if (member.inputs) depot_->tally.down_bytes += datagram.size();
  const auto take = [&](ByteView bytes) {
    if (const auto message = depot_->decoder.from_server(bytes)) deliver(at, member, *message);
  };
  if (member.line->receive(at, datagram, std::cref(take))) {
    member.line->send_reliably(depot_->encoder.encode(member.papers->join));
  }
}

void Squad::deliver(Instant at, Member& member, const wire::ServerMessage& message) {
  if (const auto* welcome = std::get_if<wire::Welcome>(&message)) {
    member.papers->room = *welcome;
  } else if (const auto* course = std::get_if<wire::Course>(&message)) {
    announced_ = *course;
    member.asked_to_prepare = course->race;
  } else if (const auto* file = std::get_if<wire::TrackFile>(&message)) {
    if (std::exchange(download_, nullptr)) depot_->tracks.add(file->packed);
  } else if (const auto* sync = std::get_if<wire::Sync>(&message)) {
    begin(at, member, *sync);
  } else if (std::holds_alternative<wire::Result>(message)) {
    member.inputs.reset();
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) {
    throw std::runtime_error((goodbye->parting == wire::Parting::refused ? "refused: " : "disconnected: ") +
                             goodbye->reason);
  } else if (const auto* challenge = std::get_if<wire::Challenge>(&message)) {
    answer(member, *challenge);
  } else if (member.inputs) {
    follow(at, member, message);
  }
}

void Squad::answer(Member& member, const wire::Challenge& challenge) {
  wire::Join join = member.papers->join;
  join.proof = link::hmac_sha256(bytes_of(std::exchange(join.password, {})), challenge.nonce);
  member.line->send_reliably(depot_->encoder.encode(join));
}

void Squad::begin(Instant at, Member& member, const wire::Sync& sync) {
  if (!course_.track || !member.papers->room.your_seat || *member.papers->room.your_seat >= sync.racer_count) {
    throw std::runtime_error("a race began without a seat for one of the clients");
  }
  const Duration round_trip = member.line->round_trip().value_or(stream_round_trip_);
  if (!race_ || race_->number() != sync.race) {
    for (Member& other : members_) other.inputs.reset();
    race_ = std::make_unique<SquadRace>(at, course_, member.papers->room, sync, input_delay_ + round_trip);
  }
  race_->take(sync, member.have_tick);
  if (member.inputs) return;
  member.inputs.emplace(at, member.papers->room, sync, client::InputTiming{.fixed_delay = input_delay_}, round_trip);
  member.bot.emplace(depot_->plans.plan_for(course_), *member.papers->room.your_seat, kDefaultSkill, sync.seed);
  member.decided_tick = sync.tick;
  member.filled_inputs = 0;
}

void Squad::follow(Instant at, Member& member, const wire::ServerMessage& message) {
  Tally& tally = depot_->tally;
  const auto of_this_race = [&](const auto* body) { return body != nullptr && body->race == race_->number(); };
  if (const auto* frames = std::get_if<wire::Frames>(&message); of_this_race(frames)) {
    member.has_gap = frames->first_tick > member.have_tick + 1;
    race_->take(at, *frames, member.have_tick, tally);
  } else if (const auto* part = std::get_if<wire::Snapshot>(&message); of_this_race(part)) {
    race_->take(at, *part, member.have_tick, tally);
  } else if (const auto* timing = std::get_if<wire::Timing>(&message); of_this_race(timing)) {
    race_->take(*timing);
    member.inputs->take(*timing);
    const std::uint32_t filled = std::max(timing->filled_inputs, member.filled_inputs);
    tally.missed_inputs += filled - std::exchange(member.filled_inputs, filled);
  }
}

// One client of the whole generator downloads the track, and then all say that they are ready.
void Squad::prepare() {
  const auto waiting = std::ranges::find(members_, announced_->race, &Member::asked_to_prepare);
  if (waiting == members_.end() || download_) return;
  auto track = depot_->tracks.find(announced_->track_id);
  if (!track) {
    download_ = depot_->tracks.claim(announced_->track_id);
    if (download_) waiting->line->send_reliably(depot_->encoder.encode(wire::WantTrack{announced_->race}));
    return;
  }
  course_ = {announced_->track_name, std::move(track), wire::nearest_rules(announced_->rules), announced_->laps};
  depot_->plans.plan_for(course_);
  for (Member& member : members_) {
    if (member.asked_to_prepare != announced_->race) continue;
    member.asked_to_prepare.reset();
    member.line->send_reliably(depot_->encoder.encode(wire::Ready{announced_->race}));
  }
}

void Squad::advance(Instant now) {
  const Duration since_visit = now - std::exchange(visited_at_, now);
  if (announced_) prepare();
  if (std::ranges::none_of(members_, [](const Member& member) { return member.inputs.has_value(); })) race_.reset();
  if (!race_) return;

  const std::uint32_t up_to_tick = race_->plan(now, input_delay_, depot_->tally);
  for (Member& member : members_) {
    if (!member.inputs) continue;
    depot_->tally.client_time += since_visit;
    if (race_->has_view()) drive(now, member, up_to_tick);
  }
}

void Squad::think(Member& member, std::uint32_t for_tick) {
  const RaceView& view = race_->view();
  const std::uint32_t lag_ticks = for_tick - 1 - std::min(view.tick, for_tick - 1);
  if (lag_ticks <= kMostLagTicks) member.last_input = sanitised(member.bot->drive(view, static_cast<int>(lag_ticks)));
}

void Squad::drive(Instant now, Member& member, std::uint32_t up_to_tick) {
  if (member.has_gap && !member.line->is_busy()) {
    member.line->send_reliably(depot_->encoder.encode(wire::Resync{race_->number(), member.have_tick}));
    member.has_gap = false;
  }
  if (up_to_tick <= member.decided_tick && now < member.sent_at + 2 * wire::kTick) return;

  if (up_to_tick > member.decided_tick) {
    if (up_to_tick / kTicksPerThought != member.decided_tick / kTicksPerThought) think(member, up_to_tick);
    member.inputs->submit(now, up_to_tick, member.last_input);
    member.decided_tick = up_to_tick;
  }
  member.sent_at = now;
  member.line->send(depot_->encoder.encode(
      wire::Inputs{race_->number(), member.have_tick, member.inputs->first_unheard_tick(), member.inputs->unheard()}));
}

bool Squad::next_datagram(Instant now, int client, link::Datagram& out) {
  return members_[client].line->next_datagram(now, out);
}

// A little over a tick, so that in a race it is always the plan that sets the time.
Instant Squad::next_visit_at() const {
  return std::min(visited_at_ + wire::kTick + 5ms, race_ ? race_->next_plan_at() : kNever);
}

bool Squad::is_racing() const {
  return race_ && race_->has_view() && race_->view().phase == Phase::racing &&
         std::ranges::all_of(members_, [](const Member& member) { return member.inputs.has_value(); });
}

void Squad::count_overdue(Instant now) {
  for (const Member& member : members_) {
    if (member.inputs) race_->count_overdue(now, member.have_tick, depot_->tally);
  }
}

void Squad::leave(Instant now) {
  for (Member& member : members_) {
    member.inputs.reset();
    member.line->send_reliably(depot_->encoder.encode(wire::Leave{}));
    member.line->close(now + kLeavingTime);
  }
}

bool Squad::has_left() const {
  return std::ranges::all_of(members_, [](const Member& member) { return member.line->closed(); });
}

}  // namespace driftlock::load

#include "client/core/client.hpp"

#include <utility>

#include "shared/base/bad_input.hpp"
#include "shared/sim/step.hpp"
#include "shared/wire/names.hpp"

namespace driftlock::client {
namespace {

constexpr Duration kLeavingTime = 500ms;

// How often to look in the cache while another client downloads the track.
constexpr Duration kFetchInterval = 20ms;

ClientOptions completed(ClientOptions options, link::Entropy& entropy) {
  if (!options.join.token) options.join.token = entropy.draw<wire::Token>();
  if (options.join.sim_version == 0) options.join.sim_version = kSimVersion;
  if (!options.wants_track) options.join.feed = wire::Feed::snapshots;
  return options;
}

}  // namespace

Client::Client(ClientOptions options, Player& player, TrackCache& tracks, link::Entropy entropy)
    : options_(completed(std::move(options), entropy)),
      player_(&player),
      tracks_(&tracks),
      connection_(
          {options_.protocol_version, wire::route_to(options_.join.room), options_.server_key, options_.dial_time},
          entropy) {}

void Client::receive(Instant now, ByteView datagram) {
  const auto take = [&](ByteView message) { deliver(now, message); };
  if (connection_.receive(now, datagram, std::cref(take))) join();
}

void Client::join() {
  if (following_) following_->interrupt();
  room_.reset();
  announced_.reset();
  download_.reset();
  fetch_at_ = kNever;
  options_.join.must_resume = is_racing() && !options_.join.stay;
  connection_.send_reliably(encoder_.encode(options_.join));
}

void Client::handle(Instant now, const auto& of_the_feed) {
  if (following_ && of_the_feed.race == following_->race()) following_->take(now, of_the_feed);
}

// A malformed message is dropped like a lost one.
void Client::deliver(Instant now, ByteView bytes) {
  const std::optional<wire::ServerMessage> message = decoder_.from_server(bytes);
  if (!message || connection_.closing()) return;
  try {
    std::visit([&](const auto& body) { handle(now, body); }, *message);
  } catch (const BadInput& error) {
    distrust(error);
  }
}

void Client::distrust(const std::exception& error) {
  connection_.fail(std::string{"the server sent something unusable: "} + error.what());
}

void Client::handle(Instant /*now*/, const wire::Welcome& welcome) {
  if (welcome.feed == wire::Feed::inputs && options_.join.feed != wire::Feed::inputs) throw BadInput("the wrong feed");
  if (options_.join.role == wire::Role::racer && !welcome.your_seat) connection_.fail("the race ended without you");
  room_ = welcome;
  player_->enter(welcome);
}

void Client::handle(Instant now, const wire::Course& course) {
  if (!room_) throw BadInput("a course before the welcome");
  if (following_ && following_->race() != course.race) following_.reset();
  if (following_) {
    connection_.send_reliably(encoder_.encode(wire::Ready{course.race}));  // back in the same race, on a new link
    return;
  }
  announced_ = course;
  download_.reset();
  fetch_track(now);
}

void Client::fetch_track(Instant now) {
  fetch_at_ = kNever;
  if (!announced_) return;
  std::shared_ptr<const Track> track = options_.wants_track ? tracks_->find(announced_->track_id) : nullptr;
  if (track || !options_.wants_track) {
    become_ready(std::move(track));
    return;
  }
  download_ = tracks_->claim(announced_->track_id);
  if (download_) {
    connection_.send_reliably(encoder_.encode(wire::WantTrack{announced_->race}));
  } else {
    fetch_at_ = now + kFetchInterval;
  }
}

// The room may have moved on to its next race while the last one's track was on its way.
void Client::handle(Instant /*now*/, const wire::TrackFile& file) {
  if (!download_ || !announced_ || link::sha256(file.packed) != announced_->track_id) return;
  become_ready(tracks_->add(file.packed));
}

void Client::become_ready(std::shared_ptr<const Track> track) {
  const std::optional<wire::Course> announced = std::exchange(announced_, std::nullopt);
  download_.reset();
  if (!announced || !room_) return;
  const bool is_exact = room_->feed == wire::Feed::inputs;
  const Course course{announced->track_name, std::move(track),
                      is_exact ? wire::exact_rules(announced->rules) : wire::nearest_rules(announced->rules),
                      announced->laps};
  player_->prepare(course);
  following_ =
      std::make_unique<Following>(announced->race, course, room_->feed, options_.join.senses, connection_, *player_);
  connection_.send_reliably(encoder_.encode(wire::Ready{announced->race}));
}

void Client::handle(Instant now, const wire::Sync& sync) {
  if (following_ && room_ && sync.race == following_->race()) following_->take(now, sync, *room_, options_.timing);
}

void Client::handle(Instant /*now*/, const wire::Result& result) {
  if (!is_racing() || result.race != following_->race()) return;
  const Outcome outcome = std::exchange(following_, nullptr)->outcome(result.result);
  has_finished_a_race_ = true;
  if (!options_.join.stay) connection_.close(kAtOnce);
  player_->finish(outcome);
}

void Client::handle(Instant /*now*/, const wire::Goodbye& goodbye) {
  if (goodbye.parting == wire::Parting::server_stopped && has_finished_a_race_ && !is_racing()) {
    connection_.close(kAtOnce);
  } else {
    connection_.fail((goodbye.parting == wire::Parting::refused ? "refused: " : "disconnected: ") + goodbye.reason);
  }
}

void Client::advance(Instant now) {
  if (connection_.closing()) {
    download_.reset();
    return;
  }
  try {
    if (now >= fetch_at_) fetch_track(now);
  } catch (const BadInput& error) {
    distrust(error);
  }
  if (following_) following_->advance(now);
}

Instant Client::next_wakeup() const {
  if (connection_.closing()) return connection_.next_wakeup();
  return std::min({connection_.next_wakeup(), fetch_at_, following_ ? following_->next_wakeup() : kNever});
}

void Client::leave(Instant now) {
  if (connection_.closing()) return;
  connection_.send_reliably(encoder_.encode(wire::Leave{}));
  connection_.close(now + kLeavingTime);
}

}  // namespace driftlock::client

#include "client/load/generator.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <deque>

#include "client/load/stamped_socket.hpp"

namespace driftlock::load {
namespace {

// Under the handshakes a second that a server allows by default.
constexpr Duration kTimePerJoin = 1500us;
constexpr Duration kMostTimeToStart = 120s;
constexpr Duration kWarmUp = 1s;

Instant now() { return std::chrono::steady_clock::now(); }

class Room {
 public:
  Room(const SquadSetup& setup, Depot& depot) : squad(setup, depot), setup_(setup), tally_(&depot.tally) {}

  // Its sockets open on the first visit, since a server soon drops a stream that has not joined.
  void visit(link::Datagram& scratch) {
    squad.prepare_for_visit();
    while (std::ssize(sockets_) < setup_.size) sockets_.emplace_back(setup_.server, setup_.transport);
    if (setup_.transport != Transport::udp && !squad.is_racing())
      squad.note_stream_round_trip(sockets_.front().least_round_trip());
    for (int client = 0; client < std::ssize(sockets_); ++client) {
      const auto take = [&](Instant at, ByteView datagram) { squad.receive(at, client, datagram); };
      tally_->datagrams_dropped += sockets_[client].read(std::cref(take));
    }
    const Instant read_at = now();
    squad.advance(read_at);
    for (int client = 0; client < std::ssize(sockets_); ++client) {
      while (squad.next_datagram(read_at, client, scratch)) sockets_[client].send(scratch.bytes());
    }
  }

  void watch(std::vector<pollfd>& watched) const {
    for (const StampedSocket& socket : sockets_) watched.push_back({socket.descriptor(), POLLIN, 0});
  }

  Squad squad;

 private:
  SquadSetup setup_;
  Tally* tally_;
  std::deque<StampedSocket> sockets_;
};

class Generator {
 public:
  explicit Generator(const LoadPlan& plan) : size_(plan.squad.size) {
    const auto tag = depot_.entropy.draw<std::uint32_t>();
    const Instant start = now();
    SquadSetup setup = plan.squad;
    for (int room = 0; room < plan.rooms; ++room) {
      setup.join.room = fmt::format("load-{:08x}-{}", tag, room + 1);
      appointments_.push_back({&rooms_.emplace_back(setup, depot_), start + kTimePerJoin * room * size_});
    }
  }

  void run_until(Instant end) {
    while (now() < end) {
      Instant next = end;
      const Instant woke_at = now();
      for (Appointment& appointment : appointments_) {
        if (appointment.at <= woke_at) keep(appointment);
        next = std::min(next, appointment.at);
      }
      wait_until(next);
    }
  }

  [[nodiscard]] int count(bool (Squad::*is)() const) const {
    return static_cast<int>(std::ranges::count_if(rooms_, [&](const Room& room) { return (room.squad.*is)(); }));
  }

  void tell_all(void (Squad::*to)(Instant)) {
    for (Appointment& appointment : appointments_) {
      keep(appointment);
      (appointment.room->squad.*to)(now());
    }
  }

  Tally& tally() { return depot_.tally; }

 private:
  // Apart from the rooms, so that looking through them all touches little memory.
  struct Appointment {
    Room* room;
    Instant at;
    bool is_eager = false;
  };

  void keep(Appointment& appointment) {
    Room& room = *appointment.room;
    room.visit(datagram_);
    appointment = {&room, room.squad.next_visit_at(), room.squad.is_eager()};
  }

  // Only eager rooms are watched: the rest are read on their own schedule, and the kernel notes when things came.
  void wait_until(Instant until) {
    watched_.clear();
    eager_.clear();
    for (Appointment& appointment : appointments_) {
      if (!appointment.is_eager) continue;
      eager_.push_back(&appointment);
      appointment.room->watch(watched_);
    }
    const Duration span = std::max<Duration>(until - now(), 0s);
    const timespec timeout{span / 1s, (span % 1s).count()};
    if (ppoll(watched_.data(), watched_.size(), &timeout, nullptr) <= 0) return;
    for (std::size_t i = 0; i < watched_.size(); ++i) {
      if (watched_[i].revents != 0) eager_[i / size_]->at = kAtOnce;
    }
  }

  int size_;
  Depot depot_{link::Entropy::from_system()};
  std::deque<Room> rooms_;
  std::vector<Appointment> appointments_;
  std::vector<Appointment*> eager_;
  link::Datagram datagram_;
  std::vector<pollfd> watched_;
};

using Progress = std::function<void(std::string_view line)>;

void get_racing(Generator& generator, int rooms, const Progress& progress) {
  const Instant latest = now() + kMostTimeToStart;
  for (int racing = 0; racing < rooms; racing = generator.count(&Squad::is_racing)) {
    if (now() > latest) throw std::runtime_error(fmt::format("only {} of {} rooms began to race", racing, rooms));
    progress(fmt::format("joining: {} of {} rooms are racing", racing, rooms));
    generator.run_until(now() + 1s);
  }
  generator.run_until(now() + kWarmUp);
}

Report measure(Generator& generator, const LoadPlan& plan, const Progress& progress) {
  const int clients = plan.rooms * plan.squad.size;
  Tally& tally = generator.tally();
  tally = Tally{.desyncs = tally.desyncs};
  const Duration cpu_before = plan.own_server != nullptr ? plan.own_server->cpu_time() : 0s;
  const Instant start = now();
  for (Instant end = start + plan.time; now() < end;) {
    generator.run_until(std::min(now() + 1s, end));
    const Report so_far = summarise(tally, clients, now() - start);
    progress(fmt::format("{:4.0f} s  {} clients  {:.1f} ticks/s  {:.2f}% missed  p99 {:.1f} ms", so_far.seconds,
                         clients, so_far.ticks_per_client_s, so_far.missed_inputs_pct,
                         so_far.input_to_state_ms ? so_far.input_to_state_ms->p99 : 0));
  }
  generator.tell_all(&Squad::count_overdue);
  Report report = summarise(tally, clients, now() - start);
  if (plan.own_server != nullptr && tally.ticks > 0) {
    const Duration cpu = plan.own_server->cpu_time() - cpu_before;
    report.server = {static_cast<double>(cpu / 1ns) / static_cast<double>(tally.ticks),
                     plan.own_server->resident_mib()};
  }
  return report;
}

}  // namespace

Report run_load(const LoadPlan& plan, const Progress& progress) {
  make_room_for_sockets(plan.rooms * plan.squad.size);
  Generator generator(plan);
  get_racing(generator, plan.rooms, progress);
  const Report report = measure(generator, plan, progress);
  generator.tell_all(&Squad::leave);
  while (generator.count(&Squad::has_left) < plan.rooms) generator.run_until(now() + wire::kTick);
  return report;
}

}  // namespace driftlock::load

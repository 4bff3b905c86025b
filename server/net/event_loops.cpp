#include "server/net/event_loops.hpp"

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "server/net/tcp_stream.hpp"
#include "server/net/time_slice.hpp"
#include "server/net/websocket_stream.hpp"
#include "shared/io/descriptors.hpp"
#include "shared/io/listener.hpp"
#include "shared/io/run.hpp"
#include "shared/wire/names.hpp"

namespace driftlock::server {
namespace {

// A flood is read for this many batches, and then the rooms get their turn.
constexpr int kMaxBatchesAtOnce = 32;

// With this many clients, waking for each datagram costs more than reading it, so a thread lets them gather.
constexpr std::size_t kManyClients = 64;
constexpr Duration kGatherTime = kTick / 8;

}  // namespace

class EventLoops::Loop {
 public:
  Loop(EventLoops& all, UdpSocket socket, const ServerContext& server_context, ShardIndex place)
      : all_(&all),
        place_(place),
        socket_(std::move(socket)),
        shard_(io::now(), server_context, place, crypto::Entropy::from_system()),
        guard_(server_context.hooks),
        waker_(context_, socket_.descriptor(), [this] { return turn(); }),
        streams_(context_, shard_, guard_, [this] { waker_.wake(); }) {}

  void listen(int descriptor) {
    const auto send_to_owner = [this](link::Route route, TcpHandover handover) {
      all_->owner_of(route).post(
          [arriving = std::move(handover)](Streams& streams) mutable { resume_tcp(streams, std::move(arriving)); });
    };
    listener_.emplace(
        boost::asio::ip::tcp::acceptor{context_, boost::asio::ip::tcp::v6(), descriptor},
        [this, send_to_owner](TcpSocket socket) { accept_tcp(streams_, std::move(socket), send_to_owner); });
  }

  void post(std::function<void(Streams&)> task) {
    boost::asio::post(context_, [this, owned = std::move(task)] { owned(streams_); });
  }

  void start() {
    thread_ = std::thread{
        [this] { io::run(context_, [this](const std::exception& error) { guard_.report("an event", error); }); }};
  }

  void stop() {
    context_.stop();
    if (thread_.joinable()) thread_.join();
  }

  void run_and_wait(const std::function<void(Instant, Shard&)>& task) {
    std::packaged_task<void()> job{[&] {
      waker_.wake();
      task(io::now(), shard_);
    }};
    std::future<void> done = job.get_future();
    boost::asio::post(context_, [owned = std::move(job)]() mutable { owned(); });
    done.get();
  }

  [[nodiscard]] bool has_clients() const { return shard_.udp().has_clients() || streams_.has_clients(); }

  void add_counters_to(LoopCounters& all) const {
    std::ranges::transform(all.datagram_counts, shard_.udp().datagram_counts(), all.datagram_counts.begin(),
                           std::plus{});
    all.datagram_counts[index_of(link::DatagramFate::overflow)] += forwarded_dropped_;
    all.traffic.received_bytes += datagrams_.received_bytes + streams_.traffic().received_bytes;
    all.traffic.sent_bytes += datagrams_.sent_bytes + streams_.traffic().sent_bytes;
    all.failed_sends += failed_sends_;
    all.exceptions += guard_.caught();
  }

 private:
  // Reading comes first, so that no frame is sealed and no client timed out while its datagram sits in the socket.
  // A step that throws does not keep the others from their turn, and is tried again a tick later.
  Instant turn() {
    const bool gathers = is_crowded();
    if (gathers) let_datagrams_gather();
    bool is_sound = guard_.run("watching the socket", [&] { waker_.watch_socket(!gathers); });
    is_sound &= guard_.run("receiving", [this] { receive_datagrams(); });
    is_sound &= guard_.run("a tick", [this] { advance_for_a_slice(shard_.room_manager(), io::now); });
    const Instant now = io::now();
    is_sound &= guard_.run("sending", [&] { send_datagrams(now); });
    Instant streams_at = kNever;
    is_sound &= guard_.run("writing", [&] { streams_at = streams_.turn(now); });
    if (!is_sound) return now + kTick;
    return gathers ? kAtOnce : std::min(streams_at, shard_.next_wakeup());
  }

  void receive_datagrams() {
    for (int batch = 0; batch < kMaxBatchesAtOnce; ++batch) {
      const std::span<const link::Datagram> datagrams = socket_.receive();
      const Instant now = io::now();
      shard_.udp().prefetch_for_receive(datagrams);
      for (const link::Datagram& datagram : datagrams) route(now, datagram);
      if (datagrams.size() < UdpSocket::kBatch) break;
    }
    take_forwarded();
  }

  void receive(Instant now, const link::Datagram& datagram) {
    guard_.run("a datagram", [&] { shard_.receive(now, datagram.peer, datagram.bytes()); });
  }

  void send_datagrams(Instant now) {
    const UdpSocket::Sent sent =
        socket_.send([this, now](link::Datagram& out) { return shard_.next_datagram(now, out); });
    datagrams_.sent_bytes += sent.bytes;
    failed_sends_ += sent.failures;
  }

  bool is_crowded() {
    return shard_.room_manager().client_count() >= kManyClients && !shard_.room_manager().has_turbo_rooms();
  }

  // It sleeps, so that what comes over streams gathers too. It never sleeps through a tick.
  void let_datagrams_gather() {
    std::this_thread::sleep_until(std::min(gathered_at_ + kGatherTime, shard_.room_manager().next_wakeup()));
    gathered_at_ = io::now();
  }

  void route(Instant now, const link::Datagram& datagram) {
    datagrams_.received_bytes += datagram.size;
    if (datagram.size == 0 || place_.owns(datagram.buffer[0])) {
      receive(now, datagram);
    } else {
      all_->owner_of(datagram.buffer[0]).forward(datagram);
    }
  }

  // From any thread.
  void forward(const link::Datagram& datagram) {
    const std::scoped_lock lock{forwarded_mutex_};
    if (forwarded_.size() == kMaxForwardedDatagrams) {
      ++forwarded_dropped_;
      return;
    }
    if (forwarded_.empty()) boost::asio::post(context_, [this] { waker_.wake(); });
    forwarded_.push_back(datagram);
  }

  void take_forwarded() {
    forwarded_batch_.clear();
    {
      const std::scoped_lock lock{forwarded_mutex_};
      forwarded_.swap(forwarded_batch_);
    }
    for (const link::Datagram& datagram : forwarded_batch_) receive(io::now(), datagram);
  }

  EventLoops* all_;
  ShardIndex place_;
  UdpSocket socket_;
  Shard shard_;
  ExceptionGuard guard_;
  Instant gathered_at_ = kAtOnce;
  Traffic datagrams_;
  std::uint64_t failed_sends_ = 0;
  std::mutex forwarded_mutex_;
  std::vector<link::Datagram> forwarded_;
  std::vector<link::Datagram> forwarded_batch_;
  std::atomic<std::uint64_t> forwarded_dropped_ = 0;
  boost::asio::io_context context_{1};
  io::Waker waker_;
  Streams streams_;
  std::optional<io::Listener> listener_;
  std::thread thread_;
};

EventLoops::EventLoops(GamePort port, const ServerContext& server_context) {
  for (UdpSocket& socket : port.udp) {
    loops_.push_back(
        std::make_unique<Loop>(*this, std::move(socket), server_context, ShardIndex{loops_.size(), port.udp.size()}));
  }
  loops_.front()->listen(port.tcp);
}

EventLoops::Loop& EventLoops::owner_of(link::Route route) {
  return *loops_[ShardIndex{0, loops_.size()}.owner_of(route)];
}

void EventLoops::start() {
  for (const auto& loop : loops_) loop->start();
}

// All stop before any is destroyed, since each may hand over to the others.
EventLoops::~EventLoops() {
  for (const auto& loop : loops_) loop->stop();
}

void EventLoops::visit(const std::function<void(Instant, Shard&)>& task) {
  for (const auto& loop : loops_) loop->run_and_wait(task);
}

// One that holds a reserved descriptor will be refused. Waiting for that keeps a flood of them from taking the reserve.
void EventLoops::take_websocket(const std::string& room, int descriptor, const HttpRequest& request) {
  Loop& owner = owner_of(wire::route_to(room));
  owner.post(
      [descriptor, request](Streams& streams) { accept_websocket(streams, streams.adopt(descriptor), request); });
  if (io::is_reserved(descriptor)) owner.run_and_wait([](Instant, Shard&) {});
}

bool EventLoops::has_clients() {
  bool any = false;
  for (const auto& loop : loops_) loop->run_and_wait([&](Instant, Shard&) { any = any || loop->has_clients(); });
  return any;
}

std::vector<RoomStatus> EventLoops::rooms() {
  std::vector<RoomStatus> all;
  visit(
      [&](Instant now, Shard& shard) { std::ranges::move(shard.room_manager().status(now), std::back_inserter(all)); });
  std::ranges::sort(all, {}, &RoomStatus::name);
  return all;
}

LoopCounters EventLoops::counters() {
  LoopCounters all;
  for (const auto& loop : loops_) loop->run_and_wait([&](Instant, Shard&) { loop->add_counters_to(all); });
  return all;
}

}  // namespace driftlock::server

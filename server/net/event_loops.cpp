#include "server/net/event_loops.hpp"

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "server/net/tcp_stream.hpp"
#include "server/net/websocket_stream.hpp"
#include "shared/io/listener.hpp"
#include "shared/wire/names.hpp"

namespace driftlock::server {
namespace {

// A flood is read for this many batches, and then the rooms get their turn.
constexpr int kMaxBatchesAtOnce = 32;

// With this many clients, waking for each datagram costs more than reading it, so a thread lets them gather.
constexpr std::size_t kCrowd = 64;
constexpr Duration kGatherTime = kTick / 8;

}  // namespace

class EventLoops::Loop {
 public:
  Loop(EventLoops& all, UdpSocket socket, const Commons& commons, ThreadPlace place)
      : all_(&all),
        place_(place),
        socket_(std::move(socket)),
        shard_(io::now(), commons, place, link::Entropy::from_system()),
        waker_(context_, socket_.descriptor(), [this] { return turn(); }),
        streams_(context_, shard_, [this] { waker_.wake(); }) {}

  void listen(int descriptor) {
    const auto send_to_owner = [this](link::Route route, TcpTraveller traveller) {
      all_->owner_of(route).post(
          [arriving = std::move(traveller)](Streams& streams) mutable { resume_tcp(streams, std::move(arriving)); });
    };
    listener_.emplace(
        boost::asio::ip::tcp::acceptor{context_, boost::asio::ip::tcp::v6(), descriptor},
        [this, send_to_owner](TcpSocket socket) { greet_tcp(streams_, std::move(socket), send_to_owner); });
  }

  void post(std::function<void(Streams&)> task) {
    boost::asio::post(context_, [this, owned = std::move(task)] { owned(streams_); });
  }

  void start() {
    thread_ = std::thread{[this] { context_.run(); }};
  }

  void stop() {
    context_.stop();
    if (thread_.joinable()) thread_.join();
  }

  void run_and_wait(const std::function<void(Instant, Shard&)>& task) {
    std::packaged_task<void()> job{[&] {
      task(io::now(), shard_);
      waker_.wake();
    }};
    std::future<void> done = job.get_future();
    boost::asio::post(context_, [owned = std::move(job)]() mutable { owned(); });
    done.get();
  }

  [[nodiscard]] bool has_clients() const { return shard_.gate().has_clients() || streams_.has_clients(); }
  [[nodiscard]] std::uint64_t strays_dropped() const { return strays_dropped_; }

  void add_traffic_to(Traffic& all) const {
    all.received_bytes += datagrams_.received_bytes + streams_.traffic().received_bytes;
    all.sent_bytes += datagrams_.sent_bytes + streams_.traffic().sent_bytes;
  }

 private:
  // Reading comes first, so that no frame is sealed and no client timed out while its datagram sits in the socket.
  Instant turn() {
    let_datagrams_gather();
    for (int batch = 0; batch < kMaxBatchesAtOnce; ++batch) {
      const std::span<const link::Datagram> datagrams = socket_.receive();
      const Instant now = io::now();
      shard_.gate().prepare_to_receive(datagrams);
      for (const link::Datagram& datagram : datagrams) route(now, datagram);
      if (datagrams.size() < UdpSocket::kBatch) break;
    }
    take_strays();
    const Instant now = io::now();
    shard_.advance(now);
    socket_.send([this, now](link::Datagram& out) {
      if (!shard_.next_datagram(now, out)) return false;
      datagrams_.sent_bytes += out.size;
      return true;
    });
    const Instant streams_at = streams_.turn(now);
    return std::min(streams_at, shard_.next_wakeup());
  }

  // Asio would wake for the socket even with no wait pending, so this sleeps. It never sleeps through a tick.
  void let_datagrams_gather() {
    const Host& host = shard_.host();
    if (host.client_count() < kCrowd || host.has_turbo_rooms()) return;
    std::this_thread::sleep_until(std::min(gathered_at_ + kGatherTime, host.next_wakeup()));
    gathered_at_ = io::now();
  }

  void route(Instant now, const link::Datagram& datagram) {
    datagrams_.received_bytes += datagram.size;
    if (datagram.size == 0 || place_.owns(datagram.buffer[0])) {
      shard_.receive(now, datagram.peer, datagram.bytes());
    } else {
      all_->owner_of(datagram.buffer[0]).hand_over(datagram);
    }
  }

  // From any thread.
  void hand_over(const link::Datagram& datagram) {
    const std::scoped_lock lock{strays_mutex_};
    if (strays_.size() == kMaxStrays) {
      ++strays_dropped_;
      return;
    }
    if (strays_.empty()) boost::asio::post(context_, [this] { waker_.wake(); });
    strays_.push_back(datagram);
  }

  void take_strays() {
    strays_in_hand_.clear();
    {
      const std::scoped_lock lock{strays_mutex_};
      strays_.swap(strays_in_hand_);
    }
    for (const link::Datagram& datagram : strays_in_hand_) shard_.receive(io::now(), datagram.peer, datagram.bytes());
  }

  EventLoops* all_;
  ThreadPlace place_;
  UdpSocket socket_;
  Shard shard_;
  Instant gathered_at_ = kAtOnce;
  Traffic datagrams_;
  std::mutex strays_mutex_;
  std::vector<link::Datagram> strays_;
  std::vector<link::Datagram> strays_in_hand_;
  std::atomic<std::uint64_t> strays_dropped_ = 0;
  boost::asio::io_context context_{1};
  io::Waker waker_;
  Streams streams_;
  std::optional<io::Listener> listener_;
  std::thread thread_;
};

EventLoops::EventLoops(GamePort port, const Commons& commons) {
  for (UdpSocket& socket : port.udp) {
    loops_.push_back(
        std::make_unique<Loop>(*this, std::move(socket), commons, ThreadPlace{loops_.size(), port.udp.size()}));
  }
  loops_.front()->listen(port.tcp);
}

EventLoops::Loop& EventLoops::owner_of(link::Route route) {
  return *loops_[ThreadPlace{0, loops_.size()}.owner_of(route)];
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

void EventLoops::take_websocket(const std::string& room, int descriptor, std::string request) {
  owner_of(wire::route_to(room)).post([descriptor, upgrade = std::move(request)](Streams& streams) {
    greet_websocket(streams, streams.adopt(descriptor), upgrade);
  });
}

bool EventLoops::has_clients() {
  bool any = false;
  for (const auto& loop : loops_) loop->run_and_wait([&](Instant, Shard&) { any = any || loop->has_clients(); });
  return any;
}

std::vector<RoomStatus> EventLoops::rooms() {
  std::vector<RoomStatus> all;
  visit([&](Instant now, Shard& shard) { std::ranges::move(shard.host().status(now), std::back_inserter(all)); });
  std::ranges::sort(all, {}, &RoomStatus::name);
  return all;
}

Verdicts EventLoops::verdicts() {
  Verdicts all{};
  visit([&](Instant, Shard& shard) { std::ranges::transform(all, shard.gate().verdicts(), all.begin(), std::plus{}); });
  for (const auto& loop : loops_) all[index_of(link::Verdict::overflow)] += loop->strays_dropped();
  return all;
}

Traffic EventLoops::traffic() {
  Traffic all;
  for (const auto& loop : loops_) loop->run_and_wait([&](Instant, Shard&) { loop->add_traffic_to(all); });
  return all;
}

}  // namespace driftlock::server

#include "client/sdk/udp_clients.hpp"

#include "client/sdk/resolve.hpp"
#include "shared/io/waker.hpp"

#include <boost/asio/ip/udp.hpp>
#include <boost/asio/signal_set.hpp>
#include <list>

namespace driftlock::client {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Udp = asio::ip::udp;

constexpr int kMaxDatagramsAtOnce = 256;

// Waker watches the descriptor, so the socket belongs to a context that never runs.
Udp::socket connected_socket(asio::io_context& idle, const Udp::endpoint& server) {
  Udp::socket socket{idle, server.protocol()};
  socket.non_blocking(true);
  socket.connect(server);
  return socket;
}

}  // namespace

struct UdpClients::State {
  class Line {
   public:
    Line(State& all, ClientOptions options, Player& player)
        : client(std::move(options), player, all.tracks, link::Entropy::from_system()),
          all_(&all),
          socket_(connected_socket(all.idle, all.server)),
          waker_(all.context, socket_.native_handle(), [this] { return turn(); }) {}

    void wake() { waker_.wake(); }

    Client client;

   private:
    Instant turn() {
      read();
      client.advance(io::now());
      for (error_code error; client.next_datagram(io::now(), datagram_);) {
        socket_.send(asio::buffer(datagram_.buffer, datagram_.size), 0, error);
        note(error);
      }
      if (client.done() && !std::exchange(counted_, true)) {
        if (--all_->going == 0 || client.failure()) all_->context.stop();
      }
      return client.next_wakeup();
    }

    void read() {
      error_code error;
      for (int count = 0; count < kMaxDatagramsAtOnce && error != asio::error::would_block; ++count) {
        datagram_.size = socket_.receive(asio::buffer(datagram_.buffer), 0, error);
        if (!error) client.receive(io::now(), datagram_.bytes());
        note(error);
      }
    }

    void note(error_code error) {
      if (error == asio::error::connection_refused) client.note_unreachable(io::now());
    }

    State* all_;
    Udp::socket socket_;
    io::Waker waker_;
    link::Datagram datagram_;
    bool counted_ = false;
  };

  void await_interrupt() {
    signals.async_wait([this](error_code error, int /*number*/) {
      if (error) return;
      interrupted();
      wake_all();
      await_interrupt();
    });
  }

  void wake_all() {
    for (Line& line : lines) line.wake();
  }

  asio::io_context context{1};
  asio::io_context idle{1};
  Udp::endpoint server;
  TrackCache tracks;
  std::list<Line> lines;
  int going = 0;
  asio::signal_set signals{context};
  std::function<void()> interrupted;
};

UdpClients::UdpClients(const std::string& address) : state_(std::make_unique<State>()) {
  const link::Address server = resolve_server(address);
  state_->server = {asio::ip::make_address(server.ip.text()), server.port};
}

UdpClients::~UdpClients() = default;

Client& UdpClients::add(ClientOptions options, Player& player) {
  Client& added = state_->lines.emplace_back(*state_, std::move(options), player).client;
  ++state_->going;
  return added;
}

void UdpClients::on_interrupt(std::function<void()> action) {
  if (std::exchange(state_->interrupted, std::move(action))) return;
  state_->signals.add(SIGINT);
  state_->signals.add(SIGTERM);
  state_->await_interrupt();
}

void UdpClients::stop() { state_->context.stop(); }

bool UdpClients::run(Duration at_most) {
  if (state_->going == 0) return false;
  state_->wake_all();  // the caller may have told any of them to leave
  state_->context.restart();
  state_->context.run_for(at_most);
  return state_->going > 0;
}

}  // namespace driftlock::client

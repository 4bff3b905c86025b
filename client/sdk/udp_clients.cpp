#include "client/sdk/udp_clients.hpp"

#include "shared/base/bad_input.hpp"
#include "shared/io/waker.hpp"

#include <boost/asio/ip/udp.hpp>
#include <boost/asio/signal_set.hpp>
#include <charconv>
#include <list>

namespace driftlock::client {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Udp = asio::ip::udp;

constexpr int kMaxDatagramsAtOnce = 256;

struct HostAndPort {
  std::string host;
  std::uint16_t port = 0;
};

HostAndPort split_address(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  HostAndPort parts{address.substr(0, colon)};
  const bool bracketed = parts.host.starts_with('[') && parts.host.ends_with(']');
  if (bracketed) parts.host = parts.host.substr(1, parts.host.size() - 2);
  const char* end = address.data() + address.size();
  const bool has_port = colon != std::string::npos && std::from_chars(&address[colon + 1], end, parts.port).ptr == end;
  if (!has_port || parts.port == 0 || parts.host.empty() || (!bracketed && parts.host.find(':') != std::string::npos)) {
    throw BadInput("the address must be host:port or [v6]:port, not \"" + address + '"');
  }
  return parts;
}

// Of a name's addresses IPv4 comes first, since that is where a server listens unless told otherwise.
Udp::endpoint resolve(asio::io_context& context, const std::string& address) {
  const auto [host, port] = split_address(address);
  error_code error;
  const auto found = Udp::resolver{context}.resolve(host, std::to_string(port), Udp::resolver::numeric_service, error);
  if (error || found.empty()) throw std::runtime_error("cannot find " + host + ": " + error.message());
  const auto v4 =
      std::find_if(found.begin(), found.end(), [](const auto& entry) { return entry.endpoint().address().is_v4(); });
  return (v4 != found.end() ? v4 : found.begin())->endpoint();
}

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
  state_->server = resolve(state_->context, address);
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

bool UdpClients::run(Duration at_most) {
  if (state_->going == 0) return false;
  state_->wake_all();  // the caller may have told any of them to leave
  state_->context.restart();
  state_->context.run_for(at_most);
  return state_->going > 0;
}

}  // namespace driftlock::client

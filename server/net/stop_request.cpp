#include "server/net/stop_request.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>

namespace driftlock::server {

struct StopRequest::State {
  boost::asio::io_context context;
  boost::asio::signal_set signals{context, SIGTERM, SIGINT};
  bool signalled = false;

  void await_signal() {
    signals.async_wait([this](boost::system::error_code /*error*/, int /*number*/) {
      signalled = true;
      await_signal();
    });
  }
};

StopRequest::StopRequest() : state_(std::make_unique<State>()) { state_->await_signal(); }
StopRequest::~StopRequest() = default;

void StopRequest::raise() {
  boost::asio::post(state_->context, [] {});
}

bool StopRequest::wait(Duration at_most) {
  state_->context.run_one_for(at_most);
  return std::exchange(state_->signalled, false);
}

}  // namespace driftlock::server

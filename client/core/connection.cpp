#include "client/core/connection.hpp"

#include "shared/wire/messages.hpp"

namespace driftlock::client {
namespace {

constexpr Duration kSilenceBeforeBelievingIcmp = 2s;

// The client's socket hears one address only, so its link needs no real one.
constexpr link::Address kServer{};

}  // namespace

Connection::Connection(const Setup& setup, const link::Entropy& entropy)
    : setup_(setup),
      entropy_(entropy),
      dialler_(std::in_place, setup.version, setup.route, entropy_),
      hellos_left_(setup.dial_time / link::Dialler::kRetryInterval) {}

bool Connection::receive(Instant now, ByteView datagram, const link::Deliver& deliver) {
  if (link_) link_->receive(now, kServer, datagram, deliver);
  if (!dialler_) return false;
  const link::Dialler::Progress progress = dialler_->receive(datagram);
  if (const auto* refused = std::get_if<link::Dialler::Refused>(&progress)) fail("refused: " + refused->reason);
  const auto* accepted = std::get_if<link::Dialler::Accepted>(&progress);
  return accepted != nullptr && open(now, *accepted);
}

bool Connection::open(Instant now, const link::Dialler::Accepted& accepted) {
  if (setup_.server_key && *setup_.server_key != accepted.server_key) {
    fail("the server's key is " + link::to_hex(accepted.server_key) + ", not " + link::to_hex(*setup_.server_key));
    return false;
  }
  setup_.server_key = accepted.server_key;
  dialler_.reset();
  link_.emplace(now, link::Link::Setup{accepted.id, accepted.keys, kServer, wire::kMaxServerMessageBytes}, entropy_);
  opened_at_ = now;
  return true;
}

Instant Connection::redial_at() const {
  if (!link_ || closing_) return kNever;
  return link_->closed() ? kAtOnce : link_->quality().heard_at + kSilenceBeforeRedial;
}

// A link that broke as soon as it opened earns no new attempts, or such a server would keep us dialling for ever.
void Connection::redial(Instant now) {
  if (opened_at_ && now >= *opened_at_ + kSilenceBeforeRedial)
    hellos_left_ = kRedialTime / link::Dialler::kRetryInterval;
  link_.reset();
  dialler_.emplace(setup_.version, setup_.route, entropy_);
}

bool Connection::next_datagram(Instant now, link::Datagram& out) {
  if (now >= redial_at()) redial(now);
  if (link_) return link_->next_datagram(now, out);
  if (!dialler_ || !dialler_->next_datagram(now, out)) return false;
  if (hellos_left_-- > 0) return true;
  fail(opened_at_ ? "the connection to the server was lost" : "the server does not answer");
  return false;
}

Instant Connection::next_wakeup() const {
  if (link_) return std::min(link_->next_wakeup(), redial_at());
  return dialler_ ? dialler_->next_wakeup() : kNever;
}

void Connection::note_unreachable(Instant now) {
  if (opened_at_ && now > quality().heard_at + kSilenceBeforeBelievingIcmp) {
    fail("the connection to the server was lost: nothing listens on its port any more");
  }
}

void Connection::send(ByteView message) {
  if (link_) link_->send(message);
}

void Connection::send_reliably(ByteView message) {
  if (link_) link_->send_reliably(share(message));
}

void Connection::close(Instant latest) {
  closing_ = true;
  dialler_.reset();
  if (link_) link_->close(latest);
}

void Connection::fail(std::string reason) {
  if (!closing_) failure_ = std::move(reason);
  close(kAtOnce);
}

}  // namespace driftlock::client

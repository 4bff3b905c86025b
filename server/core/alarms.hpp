// Wakes each of many owners at its own time, in log time and with no allocation after the first.
#pragma once

#include <map>

#include "shared/link/time.hpp"

namespace driftlock::server {

template <class Owner>
class Alarms {
  using Queue = std::multimap<Instant, Owner*>;

 public:
  // A member of its owner, which it must not outlive. Ringing early is harmless, so it is only ever brought forward.
  class Alarm {
   public:
    Alarm(Alarms& alarms, Owner& owner) : queue_(&alarms.queue_), entry_(queue_->emplace(kNever, &owner)) {}
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;
    ~Alarm() { queue_->erase(entry_); }

    void ring_by(Instant at) {
      if (at < at_) move_to(at);
    }

    [[nodiscard]] Instant rings_at() const { return at_; }
    void silence() { move_to(kNever); }

   private:
    void move_to(Instant at) {
      auto node = queue_->extract(entry_);
      node.key() = at_ = at;
      entry_ = queue_->insert(std::move(node));
    }

    Queue* queue_;
    typename Queue::iterator entry_;
    Instant at_ = kNever;  // as in the entry, which is seldom in the cache
  };

  [[nodiscard]] Instant next() const { return queue_.empty() ? kNever : queue_.begin()->first; }

  // Null if no alarm is ringing. The caller silences it.
  [[nodiscard]] Owner* ringing(Instant now) const { return next() <= now ? queue_.begin()->second : nullptr; }

 private:
  Queue queue_;
};

}  // namespace driftlock::server

// The HTTP routes.
#pragma once

#include "server/net/event_loops.hpp"
#include "shared/http/http_server.hpp"

namespace driftlock::server {

class Api {
 public:
  explicit Api(EventLoops& loops) : loops_(&loops) {}

  HttpResponse operator()(const HttpRequest& request);

 private:
  // However often a route is asked for, the ticking threads are disturbed for it at most once a tick.
  struct Answer {
    std::string body;
    Instant made_at = kAtOnce;
  };

  EventLoops* loops_;
  Answer health_;
  Answer rooms_;
};

}  // namespace driftlock::server

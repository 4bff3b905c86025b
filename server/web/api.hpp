// The HTTP routes. They run on the HTTP thread.
#pragma once

#include "server/ops/meters.hpp"
#include "server/web/admin.hpp"
#include "shared/viewer/site.hpp"

namespace driftlock::server {

class Api {
 public:
  // All that it refers to must outlive it.
  struct Parts {
    EventLoops* loops;
    const Meters* meters;
    const Recorder* recorder;
    const Admin* admin;
    std::string public_url;  // may be empty
  };

  explicit Api(Parts parts);

  HttpResponse operator()(const HttpRequest& request);

 private:
  // However often a route is asked for, the ticking threads are disturbed for it at most once a tick.
  struct Cached {
    HttpResponse answer;
    Instant made_at = kAtOnce;

    HttpResponse get(const HttpRequest& request, const std::function<HttpResponse()>& make);
  };

  HttpResponse route(const HttpRequest& request);
  [[nodiscard]] bool is_foreign(const HttpRequest& request) const;

  Parts parts_;
  viewer::Site site_;
  Cached health_;
  Cached rooms_;
  Cached metrics_;
};

}  // namespace driftlock::server

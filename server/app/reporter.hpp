// Passes the rooms' news to the log, the meters and the recorder.
#pragma once

#include "server/app/logbook.hpp"
#include "server/ops/meters.hpp"
#include "server/ops/recorder.hpp"

namespace driftlock::server {

class Reporter final : public Observer {
 public:
  Reporter(Logbook& log, Meters& meters, Recorder& recorder, std::function<void()> after_each_race)
      : log_(&log), meters_(&meters), recorder_(&recorder), after_each_race_(std::move(after_each_race)) {}

  void note(Severity severity, std::string_view line) override;
  void count(Incident incident, std::uint64_t times) override { meters_->incidents[index_of(incident)] += times; }
  std::unique_ptr<RaceObserver> race_started(const RaceStart& start) override;
  void race_finished(const std::string& /*room*/, const RaceResult& /*result*/) override { after_each_race_(); }

 private:
  Logbook* log_;
  Meters* meters_;
  Recorder* recorder_;
  std::function<void()> after_each_race_;
};

}  // namespace driftlock::server

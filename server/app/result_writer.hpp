// Puts each result in a file and on standard output, on a thread of its own, so that no tick waits for either.
#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <mutex>
#include <thread>

#include "server/app/logbook.hpp"
#include "shared/files/result.hpp"

namespace driftlock::server {

// One line or table on standard output, flushed at once.
void announce(const std::string& text);

class ResultWriter {
 public:
  // Past this, a result goes to the log instead.
  static constexpr std::size_t kMaxQueuedResults = 4096;

  // Makes the folder. Throws BadInput.
  ResultWriter(std::filesystem::path folder, bool json, Logbook& log);
  ResultWriter(const ResultWriter&) = delete;
  ResultWriter& operator=(const ResultWriter&) = delete;

  // Writes what is still queued.
  ~ResultWriter();

  // From any thread.
  void add(const std::string& room, const RaceResult& result);

 private:
  struct Entry {
    std::string room;
    RaceResult result;
  };

  void work();
  void write(const Entry& entry);

  std::filesystem::path folder_;
  bool json_;
  Logbook* log_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Entry> queue_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace driftlock::server

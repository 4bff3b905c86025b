#include "server/app/result_writer.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cstdio>

#include "shared/base/bad_input.hpp"
#include "shared/files/text.hpp"

namespace driftlock::server {
namespace {

// In the order of their times. A room's name is a stranger's text, so only its plainest letters reach a file's.
std::string file_name_for(std::string room) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
  };
  std::ranges::replace_if(room, std::not_fn(is_plain), '_');
  const auto now = std::chrono::system_clock::now();
  const auto microseconds = now.time_since_epoch() / std::chrono::microseconds{1} % 1'000'000;
  return fmt::format("{:%Y%m%dT%H%M%S}.{:06}Z-{}.json", fmt::gmtime(now), microseconds, room);
}

}  // namespace

void announce(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

ResultWriter::ResultWriter(std::filesystem::path folder, bool json, Logbook& log)
    : folder_(std::move(folder)), json_(json), log_(&log) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) throw BadInput(fmt::format("--out: cannot make the folder {}: {}", folder_.string(), error.message()));
  thread_ = std::thread{[this] { work(); }};
}

ResultWriter::~ResultWriter() {
  {
    const std::scoped_lock lock{mutex_};
    closing_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void ResultWriter::add(const std::string& room, const RaceResult& result) {
  const std::scoped_lock lock{mutex_};
  if (queue_.size() == kMaxQueuedResults) {
    log_->write(LogLevel::error,
                fmt::format("room \"{}\": too many results wait to be written; this one is only logged: {}", room,
                            to_json(result).text()));
    return;
  }
  queue_.push_back({room, result});
  changed_.notify_one();
}

void ResultWriter::work() {
  while (true) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [this] { return closing_ || !queue_.empty(); });
    if (queue_.empty()) return;
    const Entry entry = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    write(entry);
  }
}

void ResultWriter::write(const Entry& entry) {
  const Json room = Json::object({{"room", entry.room}});
  const std::filesystem::path path = folder_ / file_name_for(entry.room);
  Json file;
  try {
    write_file(path, Json{room}.add_all(to_json(entry.result)).text() + '\n');
    file = path.string();
  } catch (const BadInput& error) {
    log_->write(LogLevel::error, fmt::format("the result was not saved: {}", error.what()));
  }
  Json event = Json::object({{"event", "result"}});
  event.add_all(room).add("file", file).add_all(to_json(entry.result));
  announce(json_ ? event.text() + '\n' : fmt::format("\nRoom {}\n{}", entry.room, to_table(entry.result)));
}

}  // namespace driftlock::server

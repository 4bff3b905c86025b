// Threads that share out one loop at a time with their caller.
#pragma once

#include <functional>
#include <memory>

namespace driftlock::training {

class Crew {
 public:
  using Job = std::function<void(std::size_t first, std::size_t end)>;

  // The caller counts as one.
  explicit Crew(int threads);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  // Returns once `job` has covered 0 to `count`, and throws what it threw.
  void share_out(std::size_t count, const Job& job);

 private:
  struct Shift;

  [[nodiscard]] bool is_forked() const;

  std::unique_ptr<Shift> shift_;  // null for one thread
  int process_;
};

}  // namespace driftlock::training

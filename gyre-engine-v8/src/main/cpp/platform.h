// V8's threads, and the work that it wants done on an isolate's own thread.
#pragma once

#include <v8-platform.h>

#include <atomic>
#include <mutex>

#include "world.h"

namespace gyre {

// Work that a script could notice goes to the loop. The collector's chores are done between callbacks.
class Tasks final : public TaskRunner {
 public:
  std::atomic<int64_t> world_id = -1;

  void run(int64_t id);
  std::unique_ptr<Task> take(int64_t id);
  void run_chores();
  void clear();
  size_t waiting();

  bool IdleTasksEnabled() override { return false; }
  bool NonNestableTasksEnabled() const override { return true; }
  bool NonNestableDelayedTasksEnabled() const override { return true; }

 private:
  using Owned = std::unique_ptr<Task>;

  void PostTaskImpl(Owned task, const SourceLocation& from) override { post(std::move(task), 0, from); }
  void PostNonNestableTaskImpl(Owned task, const SourceLocation& from) override { post(std::move(task), 0, from); }
  void PostDelayedTaskImpl(Owned task, double seconds, const SourceLocation& from) override {
    post(std::move(task), seconds, from);
  }
  void PostNonNestableDelayedTaskImpl(Owned task, double seconds, const SourceLocation& from) override {
    post(std::move(task), seconds, from);
  }
  void post(Owned task, double seconds, const SourceLocation& from);

  std::mutex mutex_;
  std::atomic<bool> has_chores_ = false;
  std::vector<Owned> chores_;
  std::unordered_map<int64_t, Owned> posted_;
};

void start_v8(const char* flags);
std::shared_ptr<Tasks> register_isolate(Isolate* isolate);
void forget_isolate(Isolate* isolate);

}  // namespace gyre

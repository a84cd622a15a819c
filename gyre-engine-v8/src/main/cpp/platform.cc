#include "platform.h"

#include <libplatform/libplatform.h>

#include <cmath>
#include <cstring>

namespace gyre {
namespace {

constexpr int kWorkerThreads = 4;

class GyrePlatform final : public Platform {
 public:
  std::mutex mutex;
  std::unordered_map<Isolate*, std::shared_ptr<Tasks>> tasks;

  std::shared_ptr<TaskRunner> GetForegroundTaskRunner(Isolate* isolate, TaskPriority) override {
    std::lock_guard lock(mutex);
    return tasks.at(isolate);
  }
  PageAllocator* GetPageAllocator() override { return pages_; }
  int NumberOfWorkerThreads() override { return stock_->NumberOfWorkerThreads(); }
  double MonotonicallyIncreasingTime() override { return stock_->MonotonicallyIncreasingTime(); }
  double CurrentClockTimeMillis() override { return stock_->CurrentClockTimeMillis(); }
  TracingController* GetTracingController() override { return stock_->GetTracingController(); }

 private:
  std::unique_ptr<JobHandle> CreateJobImpl(TaskPriority priority, std::unique_ptr<JobTask> job,
                                           const SourceLocation& from) override {
    return stock_->CreateJob(priority, std::move(job), from);
  }
  void PostTaskOnWorkerThreadImpl(TaskPriority priority, std::unique_ptr<Task> task,
                                  const SourceLocation& from) override {
    stock_->PostTaskOnWorkerThread(priority, std::move(task), from);
  }
  void PostDelayedTaskOnWorkerThreadImpl(TaskPriority priority, std::unique_ptr<Task> task, double seconds,
                                         const SourceLocation& from) override {
    stock_->PostDelayedTaskOnWorkerThread(priority, std::move(task), seconds, from);
  }

  std::unique_ptr<Platform> stock_ = platform::NewDefaultPlatform(kWorkerThreads);
  PageAllocator* pages_ = new_page_allocator(stock_->GetPageAllocator());
};

// Never deleted: V8's threads still run while the process exits.
GyrePlatform* the_platform;

bool mentions(const char* text, const char* part) { return text != nullptr && std::strstr(text, part) != nullptr; }

}  // namespace

void Tasks::post(Owned task, double seconds, const SourceLocation& from) {
  static std::atomic<int64_t> last_id = 0;
  // Only where it was posted tells what a task is for. The contract suite notices if these move.
  bool is_awaited = mentions(from.FileName(), "futex-emulation") || mentions(from.FileName(), "inspector/");
  Event kind = is_awaited                                          ? kWaitTask
               : mentions(from.Function(), "FinalizationRegistry") ? kFinalizerTask
                                                                   : kDelayedChore;
  std::unique_lock lock(mutex_);
  if (kind == kDelayedChore && seconds == 0) {
    chores_.push_back(std::move(task));
    has_chores_ = true;
    return;
  }
  int64_t id = ++last_id;
  posted_.emplace(id, std::move(task));
  lock.unlock();
  if (int64_t world = world_id; world >= 0) upcall(world, kind, id, std::llround(seconds * 1e6));
}

std::unique_ptr<Task> Tasks::take(int64_t id) {
  std::lock_guard lock(mutex_);
  auto found = posted_.extract(id);
  return found ? std::move(found.mapped()) : nullptr;
}

void Tasks::run(int64_t id) {
  if (Owned task = take(id)) task->Run();
}

void Tasks::run_chores() {
  if (!has_chores_.load(std::memory_order_relaxed)) return;
  std::vector<Owned> due;
  {
    std::lock_guard lock(mutex_);
    due.swap(chores_);
    has_chores_ = false;
  }
  for (Owned& task : due) task->Run();
}

size_t Tasks::waiting() {
  std::lock_guard lock(mutex_);
  return posted_.size();
}

void Tasks::clear() {
  std::lock_guard lock(mutex_);
  chores_.clear();
  posted_.clear();
}

void start_v8(const char* flags) {
  V8::SetFlagsFromString(flags);
  the_platform = new GyrePlatform();
  V8::InitializePlatform(the_platform);
  V8::Initialize();
}

std::shared_ptr<Tasks> register_isolate(Isolate* isolate) {
  std::lock_guard lock(the_platform->mutex);
  return the_platform->tasks[isolate] = std::make_shared<Tasks>();
}

void forget_isolate(Isolate* isolate) {
  std::lock_guard lock(the_platform->mutex);
  the_platform->tasks.erase(isolate);
}

}  // namespace gyre

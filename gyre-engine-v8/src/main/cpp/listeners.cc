// One process may have Gyre's classes in several class loaders, each with its own function to call.
#include <atomic>
#include <mutex>

#include "platform.h"
#include "world.h"

namespace gyre {
namespace {

// Only ever added to, so a call needs no lock.
struct Listener {
  Upcall function;
  int64_t number;
  const Listener* earlier;
};
std::atomic<const Listener*> latest = nullptr;

}  // namespace

int64_t add_listener(Upcall function) {
  static std::mutex mutex;
  std::lock_guard lock(mutex);
  const Listener* earlier = latest;
  latest = new Listener{function, earlier == nullptr ? 0 : earlier->number + 1, earlier};
  return latest.load()->number;
}

// The high half of a world's id is its listener's number.
int64_t upcall(int64_t world, int64_t event, int64_t a, int64_t b) {
  if (world < 0) return kNothing;
  const Listener* listener = latest;
  while (listener->number != world >> 32) listener = listener->earlier;
  return listener->function(world, event, a, b);
}

// Says whether another build has come first.
bool start_once(const char* flags, int64_t build) {
  static const int64_t first = (start_v8(flags), build);
  return first != build;
}

}  // namespace gyre

// Counts what V8 takes for a world and leaves out of its figures: buffers that can grow, ICU's objects, and the
// bytes of WebAssembly modules.
#include <malloc.h>
#include <unicode/uclean.h>
#include <v8-platform.h>

#include <cstdlib>
#include <map>
#include <mutex>

#include "world.h"

namespace gyre {
namespace {

// Null unless this thread runs a world that has a limit.
thread_local World* counted_world = nullptr;

// V8 reserves the most that a buffer can grow to, and opens the pages from the start as it grows. Nothing else that it
// reserves is aligned so loosely: the heap's pages are larger than WebAssembly's.
class CountingPages final : public PageAllocator {
 public:
  explicit CountingPages(PageAllocator* stock) : stock_(stock) {}

  void* AllocatePages(void* hint, size_t length, size_t alignment, Permission access) override {
    bool is_counted = counted_world != nullptr && access != kNoAccessWillJitLater;
    bool is_for_heap = alignment > kWasmPageBytes;
    if (is_counted && is_for_heap && !admits_object(*counted_world, length)) return nullptr;
    void* start = stock_->AllocatePages(hint, length, alignment, access);
    if (start != nullptr && is_counted && !is_for_heap && access == kNoAccess) {
      std::lock_guard lock(mutex_);
      buffers_[static_cast<char*>(start)] = {length, 0, counted_world->memory.page_bytes};
    }
    return start;
  }

  bool SetPermissions(void* address, size_t length, Permission access) override {
    if (counted_world != nullptr && !resize(*counted_world, static_cast<char*>(address), length, access)) return false;
    return stock_->SetPermissions(address, length, access);
  }

  bool FreePages(void* address, size_t length) override {
    {
      std::lock_guard lock(mutex_);
      if (auto found = buffers_.extract(static_cast<char*>(address))) *found.mapped().count -= found.mapped().open;
    }
    return stock_->FreePages(address, length);
  }

  size_t AllocatePageSize() override { return stock_->AllocatePageSize(); }
  size_t CommitPageSize() override { return stock_->CommitPageSize(); }
  void SetRandomMmapSeed(int64_t seed) override { stock_->SetRandomMmapSeed(seed); }
  void* GetRandomMmapAddr() override { return stock_->GetRandomMmapAddr(); }
  bool ReleasePages(void* at, size_t length, size_t left) override { return stock_->ReleasePages(at, length, left); }
  bool RecommitPages(void* at, size_t length, Permission to) override { return stock_->RecommitPages(at, length, to); }
  bool DiscardSystemPages(void* at, size_t length) override { return stock_->DiscardSystemPages(at, length); }
  bool DecommitPages(void* at, size_t length) override { return stock_->DecommitPages(at, length); }
  bool SealPages(void* at, size_t length) override { return stock_->SealPages(at, length); }

 private:
  static constexpr size_t kWasmPageBytes = 64 << 10;

  struct Buffer {
    size_t reserved;
    size_t open;
    std::shared_ptr<std::atomic<size_t>> count;  // That of the world that last resized it, which it may outlast.
  };

  // Says whether these pages may change. They need not be a buffer's.
  bool resize(World& world, char* address, size_t length, Permission access) {
    std::unique_lock lock(mutex_);
    auto next = buffers_.upper_bound(address);
    if (next == buffers_.begin()) return true;
    auto& [start, buffer] = *--next;
    size_t offset = address - start;
    if (offset >= buffer.reserved) return true;
    size_t before = buffer.open;
    size_t after = access == kNoAccess ? std::min(before, offset) : std::max(before, offset + length);
    // One call can fill it, with no check in between.
    bool fits = after <= world.memory.bytes;
    if (fits) {
      *buffer.count -= before;
      buffer.count = world.memory.page_bytes;
      *buffer.count += buffer.open = after;
    }
    lock.unlock();
    world.memory.was_refused |= !fits;
    if (after > before) note_growth(world, fits ? after - before : after);
    return fits;
  }

  PageAllocator* stock_;
  std::mutex mutex_;
  std::map<char*, Buffer> buffers_;
};

// ICU's objects are made and freed on their isolate's thread, so its balance is what the isolate holds. A block needs
// no label, and those from before these functions were set do no harm.
void* icu_reallocate(const void*, void* block, size_t length) {
  int64_t before = malloc_usable_size(block);
  void* moved = std::realloc(block, length);
  if (counted_world != nullptr && moved != nullptr) {
    counted_world->memory.icu_bytes += malloc_usable_size(moved) - before;
    note_growth(*counted_world, length);
  }
  return moved;
}

void* icu_allocate(const void*, size_t length) { return icu_reallocate(nullptr, nullptr, length); }

void icu_free(const void*, void* block) {
  if (counted_world != nullptr) counted_world->memory.icu_bytes -= malloc_usable_size(block);
  std::free(block);
}

// A buffer of the module's size lives as long as it does. It counts, and being untouched it takes no memory.
void add_ballast(Local<Context> context, Local<Value> value) {
  if (!value->IsWasmModuleObject()) return;
  Isolate* isolate = context->GetIsolate();
  Local<WasmModuleObject> module = value.As<WasmModuleObject>();
  Local<ArrayBuffer> ballast;
  if (ArrayBuffer::MaybeNew(isolate, module->GetCompiledModule().GetWireBytesRef().size()).ToLocal(&ballast)) {
    module->SetPrivate(context, Private::ForApi(isolate, name(isolate, "ballast")), ballast).IsJust();
  }
}

// The result is a module, an instance, or a plain object with both.
void settle_compilation(Isolate* isolate, Local<Context> context, Local<Promise::Resolver> promise, Local<Value> result,
                        WasmAsyncSuccess success) {
  if (success == WasmAsyncSuccess::kFail) {
    promise->Reject(context, result).IsJust();
    return;
  }
  Local<String> key = name(isolate, "module");
  bool has_both = !result->IsWasmModuleObject() && result.As<Object>()->HasOwnProperty(context, key).FromMaybe(false);
  add_ballast(context, has_both ? result.As<Object>()->Get(context, key).FromMaybe(result) : result);
  promise->Resolve(context, result).IsJust();
}

// V8 asks before it constructs a module, and never after. So its constructor is called again from here.
bool construct_module(const Call& call) {
  static thread_local bool is_again = false;
  if (std::exchange(is_again, false)) return false;
  Isolate* isolate = call.GetIsolate();
  Local<Context> context = isolate->GetCurrentContext();
  Local<Value> base = call.NewTarget();
  while (base->IsFunction() && base.As<Function>()->ScriptId() != UnboundScript::kNoScriptId) {
    base = base.As<Function>()->GetPrototypeV2();
  }
  if (!base->IsFunction() || !base.As<Function>()->GetName()->StrictEquals(name(isolate, "Module"))) return false;
  Local<Value> arguments[] = {call[0], call[1]};
  Local<Object> module;
  is_again = true;
  if (base.As<Function>()->NewInstance(context, std::size(arguments), arguments).ToLocal(&module) &&
      module->SetPrototypeV2(context, call.This()->GetPrototypeV2()).IsJust()) {
    add_ballast(context, module);
    call.GetReturnValue().Set(module);
  }
  is_again = false;
  return true;
}

}  // namespace

PageAllocator* new_page_allocator(PageAllocator* stock) { return new CountingPages(stock); }

void count_outside_memory(World& world) {
  static std::once_flag once;
  std::call_once(once, [] {
    UErrorCode status = U_ZERO_ERROR;  // It fails only for a null function.
    u_setMemoryFunctions(nullptr, icu_allocate, icu_reallocate, icu_free, &status);
  });
  world.isolate->SetWasmModuleCallback(construct_module);
  world.isolate->SetWasmAsyncResolvePromiseCallback(settle_compilation);
}

void count_this_thread_for(World* world) { counted_world = world; }

}  // namespace gyre

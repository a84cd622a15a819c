// What Java and C++ agree on. Border.java has the same numbers.
#pragma once

#include <cstdint>

namespace gyre {

// What Java asks, through gyre_v8().
enum class Request : int64_t {
  kStart,
  kListen,
  kOpen,
  kEnter,
  kLeave,
  kClose,
  kCall,
  kRunMicrotasks,
  kAddMicrotask,
  kRunTask,
  kDropTask,
  kReserveWire,
  kDescribe,
  kElements,
  kKeep,
  kRelease,
  kHoldMemory,
  kFreeMemory,
  kTakeDeadHandles,
  kTerminate,
  kResume,
  kAskForSample,
  kStack,
  kCollectGarbage,
  kIsWide,
  kLimitMemory,
  kSetMemoryFigures,
  kCheckMemory,
  kInspect,
  kPerformAddonWork,
};

// What kInspect asks for.
enum class Inspection : int64_t {
  kConnect,
  kMakeText,
  kDispatch,
  kPauseAtNextCall,
  kStopDebugging,
  kDisconnect,
  kInterject,
  kAnnounceEnd,
};

// What Java is told. Zero and up call the Java function with that id.
enum Event : int64_t {
  kMicrotask = -1,
  kWaitTask = -2,
  kFinalizerTask = -3,
  kDelayedChore = -4,
  kHeapIsFull = -5,
  kSample = -6,
  kAddon = -7,
  kRecount = -8,
  kReclaim = -9,
  kInspectorMessage = -20,
  kPaused = -21,
  kResumed = -22,
  kToldToRun = -23,
  kInterjection = -24,
  kUrlWanted = -25,
};

// How a call ended, in either direction. The value or exception is in the slots or on the wire.
enum Outcome : int64_t { kNothing, kReturned, kThrew, kTerminated };

enum Tag : int32_t {
  kUndefined,
  kNull,
  kFalse,
  kTrue,
  kInt,
  kDouble,
  kLatin1,
  kUtf16,
  kBigInt,
  kHandle,
  kFunction,
  kArray,
  kObject,
  kBytes,
  kResizableBytes,
  // These are only on the wire.
  kError,
  kKept,
  kMemory,
};

// One value on its way to Java. What an address points at stays only until V8 next runs.
struct Slot {
  Tag tag;
  // Above zero a kept value, and below it one that lasts for the current call from JavaScript.
  int32_t ref;
  int64_t bits;
  int64_t length;
};

constexpr int kSlotCount = 128;
constexpr int kMostArguments = 24;

using Upcall = int64_t (*)(int64_t world, int64_t event, int64_t a, int64_t b);

}  // namespace gyre

package dev.gyre.loop;

/**
 * Whose order a loop keeps. Everything that differs between the profiles is one of the questions
 * here: no other code asks which profile it has.
 */
public enum Profile {
  /** Node 24 on libuv 1.52. */
  NODE24,
  /** Node 10.8 on libuv 1.22. */
  NODE10,
  /** Chromium: timers run strictly by due time, and a delay of zero stays zero. */
  BROWSER;

  /** How the timers of {@code setTimeout} wait. */
  public enum TimerQueue {
    /** In a list for each duration, with the lists in one priority queue. */
    LISTS_BY_EXPIRY,
    /** In a list for each duration, each with a timer handle of its own. */
    HANDLE_FOR_EACH_LIST,
    /** As tasks, by due time and then by creation. */
    TASKS
  }

  /**
   * The bytes that {@code readFile} asks for in each trip to the pool.
   *
   * @param ofKnownSize for a file that tells its size; zero if the size is ignored
   * @param ofUnknownSize for any other, which is read until a read gives nothing
   */
  public record ReadSizes(int ofKnownSize, int ofUnknownSize) {}

  private static final int KIB = 1024;

  // The turn.

  /** Since libuv 1.45 timers end a turn, and the pending queue gets a second chance after poll. */
  public boolean timersEndTheTurn() {
    return this != NODE10;
  }

  /** Node 10 drains only after a whole batch of immediates or timers, and never after a throw. */
  public boolean drainsAfterEveryCallback() {
    return this != NODE10;
  }

  /** If a batch of immediates ends in a throw, Node 24 goes on with those queued meanwhile. */
  public boolean takesMoreImmediatesAfterThrow() {
    return this != NODE10;
  }

  /** Node 24's own start-up wakes a program's first poll. */
  public boolean startUpWakesFirstPoll() {
    return this == NODE24;
  }

  // Timers.

  /** How timers wait, which decides the order of those that are overdue. */
  public TimerQueue timerQueue() {
    return switch (this) {
      case NODE24 -> TimerQueue.LISTS_BY_EXPIRY;
      case NODE10 -> TimerQueue.HANDLE_FOR_EACH_LIST;
      case BROWSER -> TimerQueue.TASKS;
    };
  }

  /** Node 24 warns of a delay that is negative or not a number. */
  public boolean warnsOfOddDelays() {
    return this == NODE24;
  }

  /** A script cannot turn one of Node 10's timers into a number. */
  public boolean timersConvertToIds() {
    return this != NODE10;
  }

  // Promises and errors.

  /** Awaiting a native promise costs three microtasks in Node 10. */
  public boolean awaitTakesOneMicrotask() {
    return this != NODE10;
  }

  /** A script's rejection that nothing hears of is an uncaught error; Node 10 only warns. */
  public boolean unhandledRejectionIsUncaught() {
    return this != NODE10;
  }

  /** In a browser, a script's uncaught error ends only its task. */
  public boolean uncaughtErrorEndsTheProgram() {
    return this != BROWSER;
  }

  // Sockets and files.

  /** Node 24 finishes a half-close in the pending queue; Node 10 waits for a poll. */
  public boolean shutsDownWithoutPolling() {
    return this != NODE10;
  }

  /** Node 10 takes every waiting connection in one poll; Node 24 takes one. */
  public boolean acceptsAllWaitingConnections() {
    return this == NODE10;
  }

  /** The reads of {@code readFile} with a callback, from Java or from a script. */
  public ReadSizes readFileSizes() {
    return this == NODE10 ? new ReadSizes(8 * KIB, 8 * KIB) : new ReadSizes(512 * KIB, 64 * KIB);
  }

  /** The reads of {@code fs.promises.readFile}. */
  public ReadSizes promisedReadFileSizes() {
    return this == NODE10 ? new ReadSizes(0, 16 * KIB) : readFileSizes();
  }

  // What a script is given.

  /** A browser has no {@code process}, {@code require}, ticks or immediates. */
  public boolean hasNodeApi() {
    return this != BROWSER;
  }

  /** A browser delivers each message as a task; Node delivers a port's in a batch, in poll. */
  public boolean messagesAreTasks() {
    return this == BROWSER;
  }

  /** A browser's stack empties between two listeners of a message, so microtasks run there. */
  public boolean drainsBetweenListeners() {
    return this == BROWSER;
  }

  /**
   * Node starts a port when it gets a listener; a browser, on {@code start} or {@code onmessage}.
   */
  public boolean listeningStartsPorts() {
    return this != BROWSER;
  }

  /** An open {@code BroadcastChannel} keeps a Node program alive. */
  public boolean broadcastChannelsHoldTheLoop() {
    return this != BROWSER;
  }
}

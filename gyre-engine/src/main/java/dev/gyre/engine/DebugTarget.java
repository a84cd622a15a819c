package dev.gyre.engine;

import java.util.function.Consumer;

/**
 * A world as debuggers and profilers see it, through Chrome's inspector protocol. Its messages are
 * JSON. Only {@link #interject} is for other threads.
 */
public interface DebugTarget {
  /** One client's connection. It ends when the engine closes. */
  interface Session {
    /** The listener usually hears the answer before this returns. Does nothing once closed. */
    void send(String message);

    /** Pauses in the next function that is called, if this session has enabled the debugger. */
    void pauseAtNextCall();

    /** Its listener hears no more. May be called by that listener. */
    void close();
  }

  /** Serves the clients that are on other threads. */
  interface Attendant {
    /**
     * Called over and over while the program is paused, to wait for a message and send it on.
     *
     * @return false if none can come, which resumes the program
     */
    boolean serveOne();

    /** A client has sent {@code Runtime.runIfWaitingForDebugger}. */
    void toldToRun();

    /** Follows {@link #interject}. */
    void interjected();
  }

  Session connect(Consumer<String> listener);

  /** With no attendant, a pause ends as soon as the listeners have heard of it. */
  void attend(Attendant attendant);

  /** Calls the attendant from within the script that is running, or else the next one. */
  void interject();

  /** Tells the clients that the program has ended. */
  void announceEnd();
}

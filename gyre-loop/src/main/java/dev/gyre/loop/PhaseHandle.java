package dev.gyre.loop;

/**
 * Calls back once in every turn, in the idle, prepare or check phase. Of several in one phase, the
 * one started last runs first.
 *
 * @see EventLoop#onIdle
 * @see EventLoop#onPrepare
 * @see EventLoop#onCheck
 */
public interface PhaseHandle extends Handle {

  /** Resumes the callbacks after {@link #stop}. */
  void start();

  /** Pauses the callbacks, even one that is due later in this phase. */
  void stop();
}

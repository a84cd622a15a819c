package dev.gyre.engine;

/** A handle that holds more than the {@link Ledger} assumes. Scripts are given it only once. */
public interface Weighty {
  /** About how much it holds now, in Java's heap or outside. It must not block. */
  long heldBytes();

  /** No script holds it any more. An engine that Java's collector serves never says so. */
  default void abandon() {}
}

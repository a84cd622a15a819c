package dev.gyre.engine;

/**
 * The most memory that a world may use, in bytes; zero leaves a figure to the engine. Passing the
 * stack's limit throws a {@code RangeError}. Passing the heap's stops the script as {@link
 * Engine#interrupt} does, with {@link HeapExhausted}.
 *
 * @param totalBytes all that the world's scripts hold, buffers and the {@link Ledger} included.
 *     Every engine enforces this one, as a heap's
 */
public record Limits(
    long oldHeapBytes, long youngHeapBytes, long codeBytes, long stackBytes, long totalBytes) {
  public static final Limits NONE = new Limits(0, 0, 0, 0, 0);

  /** An interpreted frame takes 2 to 5 KB or more, and scripts may nest some 13,000 of them. */
  private static final long STACK_MARGIN_BYTES = 128L << 20;

  /** A figure past these could not be reserved, and is lowered to them. */
  public Limits {
    oldHeapBytes = Math.min(oldHeapBytes, 1L << 40);
    youngHeapBytes = Math.min(youngHeapBytes, 4L << 30);
    codeBytes = Math.min(codeBytes, 128L << 20);
    totalBytes = Math.min(totalBytes, 1L << 40);
    stackBytes = Math.min(stackBytes, 1L << 30);
  }

  /** A world's own heap is full, whatever room the JVM has. */
  public static final class HeapExhausted extends OutOfMemoryError {
    public HeapExhausted() {
      super("JavaScript heap out of memory");
    }
  }

  public Limits withTotal(long bytes) {
    return new Limits(oldHeapBytes, youngHeapBytes, codeBytes, stackBytes, bytes);
  }

  /** Whether it sets none of those that need {@link Feature#LIMITS}. */
  public boolean isNone() {
    return (oldHeapBytes | youngHeapBytes | codeBytes | stackBytes) == 0;
  }

  /** The stack that an engine's thread needs, with room for Java below the deepest script. */
  public long threadStackBytes() {
    return stackBytes + STACK_MARGIN_BYTES;
  }
}

package dev.gyre.node.binding.tls;

import dev.gyre.engine.Weighty;

/**
 * The settings that connections share.
 *
 * @param stated those of the restrictions that the program gave itself, rather than left to
 *     defaults
 */
record SecureContext(Engines engines, Trust trust, Restrictions restrictions, Restrictions stated)
    implements Weighty {
  /** The JDK's context, with its caches, and what it reads from certificates. */
  private static final int USUAL_BYTES = 16 << 10;

  @Override
  public long heldBytes() {
    return USUAL_BYTES;
  }
}

package dev.gyre.cli.explore.runners;

/**
 * Which other tests run before the one that is explored, always in the usual order. Some tests need
 * what earlier ones leave behind.
 */
public enum Company {
  NONE,
  /** Those that come before it in its file. */
  FILE,
  /** All that come before it, for a runner whose files share one program. */
  SUITE
}

package dev.gyre.node.binding.zlib;

/** What surrounds deflated data. */
enum Container {
  RAW,
  ZLIB,
  GZIP,
  /** Zlib or gzip, as the first byte says. For reading only. */
  EITHER
}

package dev.gyre.engine.v8;

/** A JavaScript object, symbol or BigInt, as a slot describes it. */
final class Reference {
  final int tag;

  /** Above zero it is kept while this object lives. Below, it lasts for the current call. */
  final int ref;

  /** Where a buffer's bytes are, or a BigInt's low bits and number of words. */
  long bits;

  long length;

  /** When those two were true: see {@link V8Engine#epoch}. */
  int epoch;

  boolean isScoped;
  boolean isReleased;

  Reference(int tag, int ref) {
    this.tag = tag;
    this.ref = ref;
  }

  boolean isBytes() {
    return tag == Border.BYTES || tag == Border.RESIZABLE_BYTES;
  }
}

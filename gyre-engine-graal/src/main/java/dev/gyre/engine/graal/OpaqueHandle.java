package dev.gyre.engine.graal;

import com.oracle.truffle.api.interop.TruffleObject;

/** A Java object in JavaScript's keeping. Scripts can see nothing of it. */
final class OpaqueHandle implements TruffleObject {
  final Object content;

  /** What it holds beyond what it shows: what the call that made it read. */
  long burdenBytes;

  OpaqueHandle(Object content) {
    this.content = content;
  }
}

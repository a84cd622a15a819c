package dev.gyre.engine.graal;

import com.oracle.truffle.api.interop.TruffleObject;

/** A Java object in JavaScript's keeping. Scripts can see nothing of it. */
final class OpaqueHandle implements TruffleObject {
  final Object content;

  OpaqueHandle(Object content) {
    this.content = content;
  }
}

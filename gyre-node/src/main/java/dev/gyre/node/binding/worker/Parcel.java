package dev.gyre.node.binding.worker;

import dev.gyre.engine.Bytes;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/** A serialized value on its way to another port, with what was transferred or shared in it. */
final class Parcel {
  /** Ends a channel. It queues behind the messages, so that none is lost. */
  static final Parcel END = new Parcel(ByteBuffer.allocate(0), List.of());

  private final byte[] bytes;
  final List<Object> attachments;

  Parcel(ByteBuffer bytes, List<Object> attachments) {
    this.bytes = Bytes.readAll(bytes);
    this.attachments = attachments;
  }

  /** Readers copy out of the bytes, so the subscribers of a broadcast may share them. */
  Map<String, Object> toJs() {
    return Map.of("bytes", bytes, "attachments", attachments);
  }

  /** Nobody will receive it, so the ports inside it are lost too. */
  void discard() {
    for (Object attachment : attachments) {
      if (attachment instanceof Inbox inbox) {
        inbox.close();
      }
    }
  }
}

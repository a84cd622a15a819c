package dev.gyre.node.binding.inspector.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** WebSocket frames (RFC 6455), as a server of text messages reads and writes them. */
final class Frames {
  private static final int LONGEST_MESSAGE = 64 << 20;

  private static final String HANDSHAKE_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  private static final int CONTINUATION = 0;
  private static final int TEXT = 1;
  private static final int CLOSE = 8;
  private static final int PING = 9;
  private static final int PONG = 10;
  private static final int FINAL = 0x80;
  private static final int MASKED = 0x80;
  private static final int LONGEST_SHORT = 125;
  private static final int MASK_BYTES = 4;
  private static final int NORMAL_CLOSURE = 1000;
  private static final int PROTOCOL_ERROR = 1002;
  private static final int TOO_BIG = 1009;

  interface Receiver {
    void message(String text);

    void reply(ByteBuffer frame);

    /** Nothing more may be read. */
    void end();
  }

  private final Receiver receiver;
  private final ByteBuffer header = ByteBuffer.allocate(2 + Long.BYTES + MASK_BYTES);
  private final ByteArrayOutputStream message = new ByteArrayOutputStream();
  private final ByteArrayOutputStream control = new ByteArrayOutputStream();
  private boolean isInMessage;

  /** That of the frame's payload, or -1 while its header is incomplete. */
  private long length = -1;

  private int taken;

  Frames(Receiver receiver) {
    this.receiver = receiver;
  }

  static String acceptance(String key) {
    try {
      byte[] text = (key + HANDSHAKE_SUFFIX).getBytes(UTF_8);
      return Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-1").digest(text));
    } catch (NoSuchAlgorithmException everyJdkHasIt) {
      throw new AssertionError(everyJdkHasIt);
    }
  }

  static ByteBuffer text(String text) {
    return frame(TEXT, text.getBytes(UTF_8));
  }

  private static ByteBuffer frame(int opcode, byte[] payload) {
    ByteBuffer frame = ByteBuffer.allocate(2 + Long.BYTES + payload.length);
    frame.put((byte) (FINAL | opcode));
    if (payload.length <= LONGEST_SHORT) {
      frame.put((byte) payload.length);
    } else if (payload.length <= Character.MAX_VALUE) {
      frame.put((byte) 126).putChar((char) payload.length);
    } else {
      frame.put((byte) 127).putLong(payload.length);
    }
    return frame.put(payload).flip();
  }

  /** Reads at least one byte, and at most to the end of a frame. */
  void read(ByteBuffer bytes) {
    if (length < 0) {
      readHeader(bytes.get());
    } else {
      byte[] part = new byte[(int) Math.min(bytes.remaining(), length - taken)];
      int mask = header.position() - MASK_BYTES;
      for (int i = 0; i < part.length; i++) {
        part[i] = (byte) (bytes.get() ^ header.get(mask + taken++ % MASK_BYTES));
      }
      (opcode() >= CLOSE ? control : message).writeBytes(part);
    }
    if (taken == length) {
      endFrame();
    }
  }

  private void readHeader(byte next) {
    header.put(next);
    int shortLength = header.get(1) & (MASKED - 1);
    int lengthBytes = shortLength == 127 ? Long.BYTES : shortLength == 126 ? Character.BYTES : 0;
    if (header.position() == 2 && !isLegal(shortLength)) {
      close(PROTOCOL_ERROR);
    } else if (header.position() == 2 + lengthBytes + MASK_BYTES) {
      long stated =
          shortLength == 127
              ? header.getLong(2)
              : shortLength == 126 ? header.getChar(2) : shortLength;
      if (stated < 0 || stated > LONGEST_MESSAGE - message.size()) {
        close(TOO_BIG);
      } else {
        length = stated;
      }
    }
  }

  private boolean isLegal(int shortLength) {
    boolean fits =
        opcode() >= CLOSE
            ? opcode() <= PONG && isFinal() && shortLength <= LONGEST_SHORT
            : opcode() == (isInMessage ? CONTINUATION : TEXT);
    return fits && (header.get(1) & MASKED) != 0;
  }

  /** With the reserved bits, which make it one that does not exist. */
  private int opcode() {
    return header.get(0) & (FINAL - 1);
  }

  private boolean isFinal() {
    return (header.get(0) & FINAL) != 0;
  }

  private void endFrame() {
    if (opcode() == CLOSE) {
      close(NORMAL_CLOSURE);
    } else if (opcode() == PING) {
      receiver.reply(frame(PONG, control.toByteArray()));
    } else if (opcode() != PONG) {
      isInMessage = !isFinal();
      if (!isInMessage) {
        receiver.message(message.toString(UTF_8));
        message.reset();
      }
    }
    control.reset();
    header.clear();
    length = -1;
    taken = 0;
  }

  private void close(int code) {
    receiver.reply(frame(CLOSE, ByteBuffer.allocate(2).putChar((char) code).array()));
    receiver.end();
  }
}

package dev.gyre.node.guest.child;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Engine;
import dev.gyre.engine.Limits;
import dev.gyre.engine.NodeError;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Messages between an application and its child, over the child's standard input and output. */
final class Link {
  private static final int DEEPEST = 1100;
  private static final int BYTES_OF_A_VALUE = 8;

  /** A verb, and the values that go with it. */
  record Message(Verb verb, List<@Nullable Object> parts) {
    Object part(int index) {
      return requireNonNull(parts.get(index));
    }

    int number(int index) {
      return ((Number) part(index)).intValue();
    }

    List<?> list(int index) {
      return (List<?>) part(index);
    }
  }

  /** A value that stays on its side: a script's, or the application's. */
  record Stand(boolean isScripts, int number) {}

  /** How one side names what cannot be copied, and finds what the other has named. */
  interface Names {
    Stand name(Object value);

    Object find(Stand stand);
  }

  private enum Tag {
    UNDEFINED,
    NULL,
    BOOLEAN,
    NUMBER,
    TEXT,
    BIG,
    BYTES,
    LIST,
    MAP,
    ERROR,
    STAND
  }

  private final DataInputStream in;
  private final DataOutputStream out;
  private final Names names;
  private final long mostBytes;
  private long bytesLeft;

  /** No message that is received may hold more than {@code mostBytes}. */
  Link(InputStream in, OutputStream out, Names names, long mostBytes) {
    this.in = new DataInputStream(new BufferedInputStream(in));
    this.out = new DataOutputStream(new BufferedOutputStream(out));
    this.names = names;
    this.mostBytes = mostBytes;
  }

  /** Safe from any thread. */
  synchronized void send(Verb verb, @Nullable Object... parts) throws IOException {
    writeCase(verb);
    write(Arrays.asList(parts));
    out.flush();
  }

  /** For one thread. */
  Message receive() throws IOException {
    bytesLeft = mostBytes;
    Verb verb = readCase(Verb.values());
    readCase(Tag.values());
    return new Message(verb, readList(0));
  }

  private void write(@Nullable Object value) throws IOException {
    if (value == null || value.equals(Engine.NULL)) {
      writeCase(value == null ? Tag.UNDEFINED : Tag.NULL);
    } else if (value instanceof Boolean flag) {
      writeCase(Tag.BOOLEAN).writeBoolean(flag);
    } else if (value instanceof BigInteger big) {
      writeBytes(Tag.BIG, big.toByteArray());
    } else if (value instanceof Number number) {
      writeCase(Tag.NUMBER).writeDouble(number.doubleValue());
    } else if (value instanceof String text) {
      ByteBuffer units = ByteBuffer.allocate(text.length() * Character.BYTES);
      units.asCharBuffer().put(text); // A charset would replace lone surrogates.
      writeBytes(Tag.TEXT, units.array());
    } else if (value instanceof byte[] bytes) {
      writeBytes(Tag.BYTES, bytes);
    } else if (value instanceof List<?> list) {
      writeList(Tag.LIST, list);
    } else if (value instanceof Map<?, ?> map) {
      writeList(Tag.MAP, List.of(new ArrayList<>(map.keySet()), new ArrayList<>(map.values())));
    } else if (value instanceof NodeError error) {
      writeList(
          Tag.ERROR,
          List.of(error.type().name(), String.valueOf(error.getMessage()), error.properties()));
    } else {
      Stand stand = value instanceof Stand named ? named : names.name(value);
      writeCase(Tag.STAND).writeBoolean(stand.isScripts());
      out.writeInt(stand.number());
    }
  }

  @SuppressWarnings("EnumOrdinal") // Both sides run the same classes.
  private DataOutputStream writeCase(Enum<?> constant) throws IOException {
    out.writeByte(constant.ordinal());
    return out;
  }

  private void writeBytes(Tag tag, byte[] bytes) throws IOException {
    writeCase(tag).writeInt(bytes.length);
    out.write(bytes);
  }

  private void writeList(Tag tag, List<?> list) throws IOException {
    writeCase(tag).writeInt(list.size());
    for (Object element : list) {
      write(element);
    }
  }

  private @Nullable Object read(int depth) throws IOException {
    return switch (readCase(Tag.values())) {
      case UNDEFINED -> null;
      case NULL -> Engine.NULL;
      case BOOLEAN -> in.readBoolean();
      case NUMBER -> in.readDouble();
      case TEXT -> ByteBuffer.wrap(readBytes()).asCharBuffer().toString();
      case BIG -> new BigInteger(readBytes());
      case BYTES -> readBytes();
      case LIST -> readList(depth + 1);
      case MAP -> toMap(readList(depth + 1));
      case ERROR -> toError(readList(depth + 1));
      case STAND -> names.find(new Stand(in.readBoolean(), in.readInt()));
    };
  }

  private <E> E readCase(E[] constants) throws IOException {
    int index = in.readUnsignedByte();
    if (index >= constants.length) {
      throw new IOException("A message is damaged");
    }
    return constants[index];
  }

  private int readCount(int bytesEach) throws IOException {
    int count = in.readInt();
    bytesLeft -= Integer.toUnsignedLong(count) * bytesEach;
    if (count < 0 || bytesLeft < 0) {
      throw new Limits.HeapExhausted();
    }
    return count;
  }

  private byte[] readBytes() throws IOException {
    byte[] bytes = new byte[readCount(1)];
    in.readFully(bytes);
    return bytes;
  }

  private List<@Nullable Object> readList(int depth) throws IOException {
    if (depth > DEEPEST) {
      throw new IOException("A message is nested too deeply");
    }
    List<@Nullable Object> list = new ArrayList<>();
    for (int left = readCount(BYTES_OF_A_VALUE); left > 0; left--) {
      list.add(read(depth));
    }
    return list;
  }

  private static Map<String, @Nullable Object> toMap(List<@Nullable Object> parts) {
    List<?> keys = (List<?>) requireNonNull(parts.get(0));
    List<?> values = (List<?>) requireNonNull(parts.get(1));
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      map.put(String.valueOf(keys.get(i)), values.get(i));
    }
    return map;
  }

  private static NodeError toError(List<@Nullable Object> parts) {
    NodeError error =
        new NodeError(
            NodeError.Type.valueOf(String.valueOf(parts.get(0))), String.valueOf(parts.get(1)));
    ((Map<?, ?>) requireNonNull(parts.get(2)))
        .forEach((name, value) -> error.with(String.valueOf(name), value));
    return error;
  }
}

package dev.gyre.sim.internal.backend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Choice.Prospect;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The bytes that have been sent to a stream and not yet read, write by write. */
final class Inbox {
  /** A read of up to this many bytes is tried split at every byte. */
  private static final int SHORT_BYTES = 4;

  private static final int MOST_SEAMS = 3;
  private static final int MOST_LINE_ENDS = 6;

  /** Nothing else of the bytes is shown, since they may hold secrets. So may a query. */
  private static final Pattern HTTP_START =
      Pattern.compile("[A-Z]{3,7} /[\\w./-]{0,60}+(?=[ ?])|HTTP/1\\.[01] [0-9]{3}");

  private static final int START_BYTES = 80;

  private final ArrayDeque<ByteBuffer> writes = new ArrayDeque<>();
  private int size;

  int size() {
    return size;
  }

  void add(ByteBuffer bytes) {
    if (bytes.hasRemaining()) {
      writes.add(bytes);
      size += bytes.remaining();
    }
  }

  /** Such as "the data", for an explanation. */
  String describe() {
    Matcher start = HTTP_START.matcher(ISO_8859_1.decode(peek(Math.min(size, START_BYTES))));
    return start.lookingAt() ? "the `" + start.group() + "`" : "the data";
  }

  /** A clause for what a read that ends after so many bytes cuts in two, if anything telling. */
  String describeCut(int count) {
    ByteBuffer bytes = peek(count + 1);
    if ((bytes.get(count) & 0xC0) == 0x80) {
      return ", inside a UTF-8 character";
    } else if (bytes.get(count - 1) == '\r' && bytes.get(count) == '\n') {
      return ", between CR and LF";
    }
    return bytes.get(count - 1) == '\n' ? ", at the end of a line" : "";
  }

  ByteBuffer take(int count) {
    ByteBuffer taken = peek(count);
    for (int left = count; left > 0; ) {
      ByteBuffer first = writes.element();
      int part = Math.min(left, first.remaining());
      left -= part;
      if (!first.position(first.position() + part).hasRemaining()) {
        writes.remove();
      }
    }
    size -= count;
    return taken;
  }

  /**
   * Offers to end a read of {@code count} bytes early, where that most often breaks a parser.
   * Returns whether those are all the places there are.
   */
  boolean offerSplits(int count, Choice choice) {
    ByteBuffer bytes = peek(count);
    if (count > 1) {
      choice.offer(count / 2, Prospect.HIGH);
      choice.offer(1, Prospect.FAIR);
      choice.offer(count - 1, Prospect.FAIR);
    }
    IntStream.range(1, count)
        .filter(at -> (bytes.get(at) & 0xC0) == 0x80) // Inside a UTF-8 character.
        .findFirst()
        .ifPresent(at -> choice.offer(at, Prospect.HIGH));
    IntStream.range(1, count)
        .filter(at -> bytes.get(at - 1) == '\n')
        .findFirst()
        .ifPresent(at -> choice.offer(at, Prospect.LOW));
    // From the end, since a message's head is mostly read by Node's own parser.
    IntStream.iterate(count - 1, at -> at > 0, at -> at - 1)
        .filter(at -> bytes.get(at - 1) == '\r' && bytes.get(at) == '\n')
        .limit(MOST_LINE_ENDS)
        .forEach(at -> choice.offer(at, Prospect.FAIR));
    choice.offerAnyAmount();
    offerSeams(count, choice);
    return count <= SHORT_BYTES;
  }

  /** As {@link #offerSplits}, but only between writes. */
  boolean offerSeams(int count, Choice choice) {
    int seam = 0;
    for (ByteBuffer write : writes.stream().limit(MOST_SEAMS).toList()) {
      seam += write.remaining();
      choice.offer(seam < count ? seam : 0, Prospect.HIGH);
    }
    return seam >= count || writes.size() <= MOST_SEAMS + 1;
  }

  private ByteBuffer peek(int count) {
    ByteBuffer copy = ByteBuffer.allocate(count);
    for (Iterator<ByteBuffer> each = writes.iterator(); copy.hasRemaining(); ) {
      ByteBuffer write = each.next();
      copy.put(write.slice(write.position(), Math.min(write.remaining(), copy.remaining())));
    }
    return copy.flip();
  }
}

package dev.gyre.sim.internal.services;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.services.Message.Kind;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The file of replies beside a schedule. {@code docs/real-services.md} has its format. */
public final class RecordingFile {
  private static final String TITLE = "gyre-replies ";
  private static final String VERSION = "1";

  /** An escape makes three bytes of one. */
  private static final long MOST_BYTES = 4L * Recording.MOST_BYTES;

  private RecordingFile() {}

  static Path beside(Path schedule) {
    return schedule.resolveSibling(schedule.getFileName() + ".replies");
  }

  /** With no recording, this removes the one that an earlier schedule of that name had. */
  public static void save(@Nullable Recording recording, Path schedule) throws IOException {
    Path file = beside(schedule).toAbsolutePath();
    if (recording == null) {
      Files.deleteIfExists(file);
      return;
    }
    Path ignored = file.resolveSibling(".gitignore");
    if (Files.notExists(ignored)) {
      // Schedules are meant to be committed, and these must not go along unnoticed.
      Files.writeString(ignored, "# They may hold passwords.\n*.replies\n");
    }
    // A temporary file is its owner's alone from the start, whatever had the name before.
    Path draft = Files.createTempFile(file.getParent(), ".gyre-", ".replies");
    try {
      Files.write(draft, linesOf(recording));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Gives null if the schedule has none, and throws a {@link Halt} if it cannot be used. */
  static @Nullable Recording load(Path schedule) {
    Path file = beside(schedule);
    try {
      if (Files.notExists(file)) {
        return null;
      } else if (Files.size(file) > MOST_BYTES) {
        throw unusable(file, "is longer than any recording");
      }
      String text = new String(Files.readAllBytes(file), UTF_8);
      return read(text.replaceFirst("^\uFEFF", "").strip().lines().toList(), file);
    } catch (IOException e) {
      throw unusable(file, "cannot be read: " + e);
    }
  }

  private static List<String> linesOf(Recording recording) {
    List<String> lines = new ArrayList<>(List.of(TITLE + VERSION, "key " + recording.key()));
    recording.names().hosts().forEach(host -> lines.add("host " + URLEncoder.encode(host, UTF_8)));
    for (String command : recording.names().commands()) {
      lines.add("command " + URLEncoder.encode(command, UTF_8));
    }
    for (Message message : recording.messages()) {
      String kind = message.kind().name().toLowerCase(Locale.ROOT);
      String bytes = URLEncoder.encode(message.bytes(), ISO_8859_1);
      lines.add((kind + " " + message.link() + " " + message.number() + " " + bytes).strip());
    }
    lines.add(lastLineAfter(lines));
    return lines;
  }

  private static String lastLineAfter(List<String> lines) {
    CRC32 sum = new CRC32();
    lines.forEach(line -> sum.update((line + "\n").getBytes(UTF_8)));
    return "sum %08x".formatted(sum.getValue());
  }

  private static Recording read(List<String> lines, Path file) {
    int last = lines.size() - 1;
    if (lines.isEmpty() || !lines.get(0).startsWith(TITLE)) {
      throw unusable(file, "is not a recording of replies");
    } else if (!lines.get(0).equals(TITLE + VERSION)) {
      throw unusable(file, "is of another version than " + VERSION + ", and needs a later Gyre");
    } else if (!lines.get(last).equals(lastLineAfter(lines.subList(0, last)))) {
      throw unusable(file, "is damaged: it is cut short, or does not match its sum");
    } else if (!lines.get(1).matches("key [0-9a-f]{64}")) {
      throw unusable(file, "is damaged at line 2");
    }
    List<String> hosts = new ArrayList<>();
    List<String> commands = new ArrayList<>();
    List<Message> messages = new ArrayList<>();
    RealNames names = RealNames.NONE;
    for (int index = 2; index < last; index++) {
      String[] words = lines.get(index).split(" ", 4);
      try {
        if (words.length == 2 && words[0].matches("host|command")) {
          (words[0].equals("host") ? hosts : commands).add(URLDecoder.decode(words[1], UTF_8));
          names = new RealNames(hosts, commands);
        } else {
          messages.add(messageOf(words));
        }
      } catch (IllegalArgumentException malformed) {
        throw unusable(file, "is damaged at line " + (index + 1));
      }
    }
    return new Recording(names, lines.get(1).substring("key ".length()), messages);
  }

  private static Message messageOf(String[] words) {
    if (words.length < 3) {
      throw new IllegalArgumentException();
    }
    Kind kind = Kind.valueOf(words[0].toUpperCase(Locale.ROOT));
    String bytes = words.length == 3 ? "" : URLDecoder.decode(words[3], ISO_8859_1);
    if (kind == Kind.WAIT && !bytes.matches("[0-9]{1,18}")) {
      throw new IllegalArgumentException();
    }
    return new Message(kind, Integer.parseInt(words[1]), Integer.parseInt(words[2]), bytes);
  }

  private static Halt unusable(Path file, String problem) {
    return new Halt(Halt.Reason.MISFIT, file + " " + problem + ".");
  }
}

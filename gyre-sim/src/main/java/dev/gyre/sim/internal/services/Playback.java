package dev.gyre.sim.internal.services;

import dev.gyre.loop.spi.ProcessBackend.Launch;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.services.Message.Kind;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the services while the program says what it said before. Its errors quote nothing
 * that was sent, since that may be a password.
 */
final class Playback implements Counterpart {
  private static final String TLS_HANDSHAKE = "\26\3";

  private final Recording recording;
  private final Path file;
  private final Map<Integer, String> names = new HashMap<>();
  private int position;
  private int listenings;

  Playback(Recording recording, Path file) {
    this.recording = recording;
    this.file = file;
  }

  @Override
  public Message lookUp(Message request) {
    return open(request, request.text());
  }

  @Override
  public Message connect(Message request, SocketAddress address) {
    return open(request, request.text());
  }

  @Override
  public Message spawn(Message request, Launch launch) {
    return open(request, RealNames.nameOf(RealNames.programOf(launch)));
  }

  private Message open(Message request, String name) {
    names.put(request.link(), name);
    tell(request);
    Message answer = next();
    if (answer == null || (answer.kind() != Kind.OPENED && answer.kind() != Kind.FAILED)) {
      throw new Halt(Halt.Reason.MISFIT, "%s lacks an answer at line %d.".formatted(file, line()));
    }
    position++;
    return answer;
  }

  @Override
  public void tell(Message request) {
    Message recorded = next();
    if (request.equals(recorded)) {
      position++;
      listenings = 0;
    } else if (recorded == null) {
      if (request.kind() != Kind.CLOSE && request.kind() != Kind.SHUTDOWN) {
        throw misfit("the program now " + describe(request) + ", after all that was recorded");
      }
    } else if (request.kind() != recorded.kind() || request.link() != recorded.link()) {
      throw misfit("the program now " + describe(request) + ", where before it " + did(recorded));
    } else if (request.bytes().startsWith(TLS_HANDSHAKE)) {
      throw misfit("the program speaks TLS to " + nameOf(request) + ", and no handshake repeats");
    } else {
      int same = Arrays.mismatch(request.bytes().toCharArray(), recorded.bytes().toCharArray());
      throw misfit(
          "the program now sends something else: it %s, which differs from byte %d on"
              .formatted(describe(request), Math.max(same, 0) + 1));
    }
  }

  @Override
  public List<Message> listen(long nowMillis, long wakeMillis) {
    listenings++;
    Message wait = next();
    if (wait == null || wait.kind() != Kind.WAIT) {
      if (wait != null && wakeMillis == Long.MAX_VALUE) {
        throw misfit("the program now waits, where before it " + did(wait));
      }
      return List.of();
    }
    // A changed program may listen less often, and its timers must not overtake the replies.
    boolean isOverdue = wakeMillis > nowMillis + 1 && wakeMillis > Long.parseLong(wait.bytes());
    List<Message> replies = new ArrayList<>();
    if (listenings >= wait.number() || isOverdue) {
      listenings = 0;
      position++;
      for (Message reply = next(); reply != null && reply.isReply(); reply = next()) {
        replies.add(reply);
        position++;
      }
    }
    return replies;
  }

  /** The recorded run would have been refused. */
  @Override
  public boolean isListenedOn(int port) {
    return false;
  }

  @Override
  public boolean hasRecordOf(String program) {
    return recording.messages().stream()
        .filter(message -> message.kind() == Kind.SPAWN)
        .anyMatch(spawn -> (spawn.text() + "\0").startsWith(program + "\0"));
  }

  @Override
  public long waitedNanos() {
    return 0;
  }

  @Override
  public Map<Long, String> troubles() {
    return Map.of();
  }

  @Override
  public void close(List<Message> lastWords) {}

  private @Nullable Message next() {
    return position < recording.messages().size() ? recording.messages().get(position) : null;
  }

  private String describe(Message request) {
    String name = nameOf(request);
    return switch (request.kind()) {
      case LOOKUP -> "looks up " + name;
      case CONNECT -> "connects to " + name;
      case SPAWN -> "starts " + name + " with a command line";
      case SEND -> "sends " + name + " a request of " + request.bytes().length() + " bytes";
      case KILL -> "signals " + name;
      default -> "ends its stream to " + name;
    };
  }

  private String did(Message recorded) {
    return switch (recorded.kind()) {
      case LOOKUP -> "looked up " + recorded.text();
      case CONNECT -> "connected to " + recorded.text();
      case SPAWN -> "started a command";
      case SEND -> "sent a request to " + nameOf(recorded) + " on link " + recorded.link();
      case KILL -> "signalled " + nameOf(recorded);
      case SHUTDOWN, CLOSE -> "ended its stream to " + nameOf(recorded);
      default -> "waited for a reply";
    };
  }

  private String nameOf(Message message) {
    return names.getOrDefault(message.link(), "a service");
  }

  private int line() {
    return recording.lineOf(position);
  }

  private Halt misfit(String problem) {
    List<String> options = new ArrayList<>();
    recording.names().hosts().forEach(host -> options.add("--real-host " + host));
    recording.names().commands().forEach(command -> options.add("--real-command " + command));
    return new Halt(
        Halt.Reason.MISFIT,
        "the recorded replies do not fit: %s (line %d of %s). To replay the order with the real thing, add %s."
            .formatted(problem, line(), file, String.join(" ", options)));
  }
}

package dev.gyre.node.binding.inspector;

import dev.gyre.engine.DebugTarget;
import dev.gyre.node.binding.inspector.server.InspectorServer.Client;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One debugger's session, with the domain {@code NodeRuntime} added to the engine's. */
final class RemoteSession {
  /** The engine parses each call, and its refusal names those that are for this class. */
  private static final Pattern REFUSED =
      Pattern.compile(
          "\\{\"id\":(-?\\d+),\"error\":\\{\"code\":-32601,\"message\":"
              + "\"'NodeRuntime\\.(enable|disable|notifyWhenWaitingForDisconnect)'.*");

  private static final Pattern TURNS_ON = Pattern.compile("\"enabled\"\\s*:\\s*true");

  private final Client client;
  private final BooleanSupplier programWaits;
  private final DebugTarget.Session session;
  private String call = "";
  private boolean hearsOfWaiting;
  private boolean hearsOfEnd;

  RemoteSession(DebugTarget target, Client client, BooleanSupplier programWaits) {
    this.client = client;
    this.programWaits = programWaits;
    session = target.connect(this::hear);
  }

  void send(String message) {
    call = message;
    session.send(message);
  }

  private void hear(String message) {
    Matcher refused = REFUSED.matcher(message);
    if (!refused.matches()) {
      client.send(message);
      return;
    }
    switch (refused.group(2)) {
      case "enable" -> {
        hearsOfWaiting = true;
        tellIfWaiting();
      }
      case "disable" -> hearsOfWaiting = false;
      default -> hearsOfEnd = TURNS_ON.matcher(call).find();
    }
    client.send("{\"id\":" + refused.group(1) + ",\"result\":{}}");
  }

  void tellIfWaiting() {
    if (hearsOfWaiting && programWaits.getAsBoolean()) {
      tell("waitingForDebugger");
    }
  }

  /** Returns whether it had asked, in which case it means to go on using the program's context. */
  boolean tellOfEnd() {
    if (hearsOfEnd) {
      tell("waitingForDisconnect");
    }
    return hearsOfEnd;
  }

  private void tell(String event) {
    client.send("{\"method\":\"NodeRuntime." + event + "\",\"params\":{}}");
  }

  void pauseAtNextCall() {
    session.pauseAtNextCall();
  }

  void close() {
    session.close();
  }
}

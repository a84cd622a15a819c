package dev.gyre.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.engine.DebugTarget;
import dev.gyre.engine.Feature;
import dev.gyre.engine.Intrinsics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

/** Between them, these pass through each function of V8's inspector that the layer declares. */
abstract class InspectorContract extends ControlContract {
  private final List<String> heard = new ArrayList<>();
  private final Queue<String> waiting = new ArrayDeque<>();
  private DebugTarget.Session session;

  private void connect() {
    assumeTrue(provider().features().contains(Feature.INSPECTOR));
    session = engine.debugTarget().connect(heard::add);
    engine
        .debugTarget()
        .attend(
            new DebugTarget.Attendant() {
              @Override
              public boolean serveOne() {
                session.send(waiting.remove());
                return true;
              }

              @Override
              public void toldToRun() {
                heard.add("told to run");
              }

              @Override
              public void interjected() {
                serveOne();
              }
            });
  }

  private static String call(String method, String parameters) {
    return "{\"id\":1,\"method\":\"%s\",\"params\":{%s}}"
        .formatted(method, parameters.replace('\'', '"'));
  }

  @Test
  void aClientEvaluatesInTheMainContext() {
    connect();
    run("globalThis.word = '你好'");
    session.send(call("Runtime.evaluate", "'expression':'word.length + `é`.length'"));
    session.send(call("Runtime.runIfWaitingForDebugger", ""));
    assertThat(heard.get(0)).contains("\"value\":3");
    assertThat(heard).contains("told to run");
  }

  @Test
  void aPausedScriptWaitsForItsClient() {
    connect();
    session.send(call("Debugger.enable", ""));
    waiting.add(call("Runtime.evaluate", "'expression':'globalThis.given = 7'"));
    waiting.add(call("Debugger.resume", ""));
    assertThat(run("debugger; return given", 0).int32(0)).isEqualTo(7);
    assertThat(heard).anyMatch(message -> message.contains("\"url\":\"file:///program.js\""));
  }

  @Test
  void aPauseCanBeAskedForAhead() {
    connect();
    session.send(call("Debugger.enable", ""));
    waiting.add(call("Debugger.resume", ""));
    run("a(); (() => {})()", action(args -> session.pauseAtNextCall()));
    assertThat(heard).anyMatch(message -> message.contains("\"reason\":\"Break on start\""));
  }

  @Test
  void aBusyScriptIsInterjected() {
    connect();
    waiting.add(call("Runtime.evaluate", "'expression':'globalThis.done = true'"));
    run("a(); while (!globalThis.done);", action(args -> engine.debugTarget().interject()));
    assertThat(waiting).isEmpty();
  }

  @Test
  void clientsHearOfContextsAndTheConsole() {
    connect();
    session.send(call("Runtime.enable", ""));
    run(
        "a.createContext(undefined, true, true); b.inspectorConsole.log({ said: 1 })",
        group(Intrinsics.SCRIPTS),
        group(Intrinsics.SYSTEM));
    engine.debugTarget().announceEnd();
    assertThat(String.join("\n", heard))
        .containsSubsequence(
            "\"isDefault\":true", "\"isDefault\":false", "said", "executionContextDestroyed")
        .containsPattern("\"timestamp\":\\d\\.?\\d{9}");
  }

  @Test
  void aListenerMayCloseItsSession() {
    connect();
    DebugTarget.Session[] other = new DebugTarget.Session[1];
    other[0] =
        engine
            .debugTarget()
            .connect(
                message -> {
                  if (message.contains("Debugger.paused")) {
                    heard.add("paused");
                    other[0].close();
                  }
                });
    other[0].send(call("Debugger.enable", ""));
    waiting.add(call("Debugger.enable", ""));
    waiting.add(call("Debugger.disable", ""));
    run("debugger; debugger;");
    assertThat(heard).containsOnlyOnce("paused");
  }
}

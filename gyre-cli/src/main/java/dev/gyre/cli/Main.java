package dev.gyre.cli;

import dev.gyre.loop.EventLoop;
import java.util.List;

/** Where the {@code gyre} command starts. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    List<String> arguments = List.of(args);
    // Reading picocli's annotations takes a tenth of a second, which a plain run need not spend.
    Invocation plain = Invocation.ofNodeArguments(GyreCommand.withoutRun(arguments));
    System.exit(
        plain != null && !GyreCommand.namesOtherCommand(arguments)
            ? Launch.runAsProcess(Launch.options(plain, EventLoop.builder()))
            : GyreCommand.execute(arguments));
  }
}

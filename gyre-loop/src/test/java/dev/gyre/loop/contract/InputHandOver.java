package dev.gyre.loop.contract;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.RunMode;
import java.util.ArrayList;
import java.util.List;

/** Reads standard input until it is waiting for more, and then leaves the rest to {@code cat}. */
final class InputHandOver {
  private InputHandOver() {}

  public static void main(String[] args) throws Exception {
    try (EventLoop loop = EventLoop.builder().backend(args[0]).build()) {
      List<String> received = new ArrayList<>();
      Pipe input = Pipe.open(loop, 0);
      input.read(data -> received.add(LoopFixture.text(data)), () -> {});
      while (received.isEmpty()) {
        loop.run(RunMode.ONCE);
      }
      loop.run(RunMode.NO_WAIT);
      input.pause();
      System.out.println("paused after " + received.get(0));
      new ProcessBuilder("cat").inheritIO().start().waitFor();
    }
  }
}

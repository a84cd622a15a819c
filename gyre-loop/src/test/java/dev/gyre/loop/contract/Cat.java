package dev.gyre.loop.contract;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Pipe;

/** Copies standard input to standard output, with back-pressure, on the named backend. */
final class Cat {
  private Cat() {}

  public static void main(String[] args) {
    try (EventLoop loop = EventLoop.builder().backend(args[0]).build()) {
      Pipe input = Pipe.open(loop, 0);
      Pipe output = Pipe.open(loop, 1);
      output.onDrain(input::resume);
      input.read(
          data -> {
            if (!output.write(data)) {
              input.pause();
            }
          },
          output::end);
      loop.run();
    }
    System.out.print("still open");
  }
}

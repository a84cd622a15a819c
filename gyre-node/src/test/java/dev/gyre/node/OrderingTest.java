package dev.gyre.node;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class OrderingTest {
  private static final Path CASES = Path.of("src/test/ordering");

  @TestFactory
  List<DynamicTest> node24() throws IOException {
    return RecordedCases.in(CASES, Profile.NODE24, EventLoop.builder());
  }

  @TestFactory
  List<DynamicTest> node24OnNio() throws IOException {
    return RecordedCases.in(CASES, Profile.NODE24, EventLoop.builder().backend("nio"));
  }

  @TestFactory
  List<DynamicTest> node24OnIoUring() throws IOException {
    return RecordedCases.in(CASES, Profile.NODE24, EventLoop.builder().backend("io_uring"));
  }

  @TestFactory
  List<DynamicTest> node10() throws IOException {
    return RecordedCases.in(CASES, Profile.NODE10, EventLoop.builder());
  }

  @TestFactory
  List<DynamicTest> browser() throws IOException {
    return RecordedCases.in(CASES, Profile.BROWSER, EventLoop.builder());
  }
}

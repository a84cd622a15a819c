package dev.gyre.node;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RecordedCasesTest {
  @TestFactory
  List<DynamicTest> builtInModulesBehaveAsInNode24() throws IOException {
    return RecordedCases.in(Path.of("src/test/cases"), Profile.NODE24, EventLoop.builder());
  }
}

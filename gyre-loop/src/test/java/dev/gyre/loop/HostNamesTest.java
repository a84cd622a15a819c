package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HostNamesTest {
  @Test
  void localhostIsFoundOnThePoolAndReportedOnTheLoop() {
    List<Object> events = new ArrayList<>();
    try (EventLoop loop = EventLoop.create()) {
      HostNames.lookup(
          loop,
          "localhost",
          (error, addresses) -> {
            events.add(addresses.get(0).isLoopbackAddress());
            events.add(loop.isLoopThread());
          });
      loop.nextTick(() -> events.add("tick"));
      loop.run();
    }
    assertThat(events).containsExactly("tick", true, true);
  }

  @Test
  void whatCannotBeAHostFailsWithItsNameInTheMessage() {
    List<SystemException> errors = new ArrayList<>();
    try (EventLoop loop = EventLoop.create()) {
      // The JDK refuses both without asking a name server.
      HostNames.lookup(loop, "[not an address]", (error, addresses) -> errors.add(error));
      loop.run();
      HostNames.lookup(loop, "", (error, addresses) -> errors.add(error));
      loop.run();
    }
    assertThat(errors)
        .extracting(SystemException::code)
        .containsExactly(ErrorCode.EAI_NONAME, ErrorCode.EAI_NONAME);
    assertThat(errors.get(0)).hasMessageContaining("[not an address]");
  }

  @Test
  void theLoopbackAddressHasAName() {
    List<String> names = new ArrayList<>();
    try (EventLoop loop = EventLoop.create()) {
      HostNames.reverseLookup(
          loop, InetAddress.getLoopbackAddress(), (error, name) -> names.add(name));
      loop.run();
    }
    assertThat(names).singleElement().asString().contains("localhost");
  }
}

package dev.gyre.node.binding.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfiguredFamiliesTest {
  @ParameterizedTest
  @CsvSource({
    "::1 192.0.2.1, 192.0.2.9 ::1",
    "127.0.0.1 2001:db8::1, 2001:db8::9 ::1",
    "192.0.2.1 2001:db8::1, 192.0.2.9 2001:db8::9 ::1",
    "127.0.0.1, 192.0.2.9 2001:db8::9 ::1"
  })
  void aFamilyThatTheMachineLacksIsLeftOut(String own, String kept) {
    assertThat(ConfiguredFamilies.filter(parse("192.0.2.9 2001:db8::9 ::1"), parse(own)))
        .isEqualTo(parse(kept));
  }

  private static List<InetAddress> parse(String addresses) {
    return Stream.of(addresses.split(" ", -1)).map(text -> Addresses.parse(text, "test")).toList();
  }
}

package dev.gyre.sim.internal.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.spi.ProcessBackend.Launch;
import dev.gyre.loop.spi.UnixAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RealNamesTest {
  private static boolean allows(String named, String... words) {
    Launch launch = new Launch(words[0], List.of(words), "/work", Map.of(), List.of(), false);
    return new RealNames(List.of(), List.of(named)).hasCommand(launch);
  }

  private static InetSocketAddress at(String address, int port) {
    return new InetSocketAddress(address, port);
  }

  private static RealHosts hosts(String... named) {
    return new RealHosts(new RealNames(List.of(named), List.of()));
  }

  @Test
  void aCommandIsNamedByItsNameOrItsPath() {
    assertThat(allows("git", "/usr/bin/git", "log")).isTrue();
    assertThat(allows("git", "/usr/bin/gitk")).isFalse();
    assertThat(allows("/work/bin/工具", "/work/./bin/工具")).isTrue();
    assertThat(allows("/work/bin/git", "/usr/bin/git")).isFalse();
    assertThat(allows("/work/git", "/bin/sh", "-c", "git log")).isFalse();
  }

  @Test
  void aShellLineIsCoveredOnlyIfItRunsNothingElse() {
    Stream.of("git", " git log -1", "git commit -m 'a; b'", "\"/my tools/git\" show \"a | b\"")
        .forEach(line -> assertThat(allows("git", "/bin/sh", "-c", line)).as(line).isTrue());
    Stream.of("git;ls", "git a | ls", "git $(ls)", "git \"`ls`\"", "git\nls", "git >x", "A=1 git")
        .forEach(line -> assertThat(allows("git", "/bin/sh", "-c", line)).as(line).isFalse());
    assertThat(allows("sh", "/bin/sh", "-c", "git a | ls")).isTrue();
    assertThat(allows("git", "/bin/sh", "-c", "git " + "a ".repeat(50_000))).isTrue();
  }

  @Test
  void aHostIsRealOnlyOnItsPortAndAtItsAddresses() {
    RealHosts hosts = hosts("DB:5432", "localhost:6379", "[::1]", "/run/../tmp/db.sock");

    assertThat(hosts.has(at("127.0.0.2", 5432))).isFalse();
    hosts.resolved("db", "127.0.0.2");
    assertThat(hosts.has(at("127.0.0.2", 5432))).isTrue();
    assertThat(hosts.has(at("127.0.0.2", 5433))).isFalse();
    assertThat(hosts.has(at("127.0.0.1", 6379))).isTrue();
    assertThat(hosts.has(at("::1", 80))).isTrue();
    assertThat(hosts.has(new UnixAddress("/tmp/db.sock"))).isTrue();
    assertThat(hosts.has(new UnixAddress("/tmp/other.sock"))).isFalse();
  }

  @Test
  void whatNamesNoHostIsAnError() {
    for (String host : List.of("", "db:", "db:0", "db:65536", "::1", "redis://db:6379", "*")) {
      assertThatThrownBy(() -> hosts(host)).hasMessageStartingWith("--real-host takes");
    }
  }
}

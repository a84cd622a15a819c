package dev.gyre.loop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Profile;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Phase;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a loop, and fails it if a handle, descriptor or thread is left behind. */
abstract class LoopFixture {
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  static final Callback<Void> MUST_SUCCEED = (error, result) -> assertThat(error).isNull();

  /** Every callback's line, as "phase: what". */
  final List<String> log = new ArrayList<>();

  final String backend;
  EventLoop loop;
  int turns;
  private final BackendContract contract;
  private Phase phase = Phase.MAIN;
  private Set<String> descriptorsBefore;
  private Set<Thread> threadsBefore;

  /** A connection's two ends. */
  record Ends(TcpSocket client, TcpSocket served) {}

  LoopFixture(BackendContract contract) {
    this.contract = contract;
    this.backend = contract.name;
  }

  @BeforeEach
  void openLoop() throws IOException {
    SocketChannel.open().close(); // The JDK keeps a socket from its first use.
    descriptorsBefore = descriptors();
    threadsBefore = Thread.getAllStackTraces().keySet();
    loop = newLoop(Profile.NODE24);
    assumeTrue(loop.backendName().equals(backend), "The kernel refuses " + backend);
  }

  @AfterEach
  void nothingLeaks() throws Exception {
    List<Handle> open = loop.openHandles();
    loop.close();
    assertThat(open).as("open handles").isEmpty();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().startsWith("gyre-") && !threadsBefore.contains(thread)) {
        thread.join(30_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
    assertThat(descriptors()).as("open descriptors").isSubsetOf(descriptorsBefore);
  }

  void useProfile(Profile profile) {
    loop.close();
    loop = newLoop(profile);
  }

  boolean hasDescriptors() {
    return !backend.equals("nio");
  }

  void note(Object what) {
    log.add(phase.name().toLowerCase(Locale.ROOT) + ": " + what);
  }

  <T> Callback<T> noting(String what) {
    return (error, result) -> note(error == null ? what : what + " " + error.code());
  }

  /** Runs the loop until one request has succeeded, and gives its result. */
  <T> T resultOf(Consumer<Callback<T>> request) {
    List<T> results = new ArrayList<>();
    request.accept(
        (error, result) -> {
          assertThat(error).isNull();
          assertThat(phase).isEqualTo(Phase.POLL);
          results.add(result);
        });
    runUntil(() -> !results.isEmpty());
    return results.get(0);
  }

  void runUntil(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertThat(loop.run(RunMode.ONCE) || condition.getAsBoolean()).as("alive").isTrue();
    }
  }

  /** Connects two sockets over the loopback, and leaves the loop with nothing else to do. */
  Ends connect() {
    List<TcpSocket> served = new ArrayList<>();
    TcpServer server = TcpServer.listen(loop, ANY_PORT, served::add);
    TcpSocket client = TcpSocket.create(loop).connect(server.localAddress(), MUST_SUCCEED);
    runUntil(() -> !served.isEmpty());
    server.close();
    loop.run();
    return new Ends(client, served.get(0));
  }

  /**
   * The command that runs a test program in a JVM of its own, with this backend as its first
   * argument.
   */
  List<String> commandFor(Class<?> program) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        System.getProperty("java.class.path"),
        program.getName(),
        backend);
  }

  /** Reads to the end, and then closes. */
  static ByteArrayOutputStream collect(StreamHandle stream) {
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    stream.read(data -> received.writeBytes(arrayOf(data)), stream::close);
    return received;
  }

  static void echo(StreamHandle stream) {
    stream.onDrain(stream::resume);
    stream.read(
        data -> {
          if (!stream.write(data)) {
            stream.pause();
          }
        },
        stream::end);
  }

  static void assertRefused(ErrorCode code, Runnable action) {
    assertThatThrownBy(action::run)
        .isInstanceOfSatisfying(
            SystemException.class, error -> assertThat(error.code()).isEqualTo(code));
  }

  static ByteBuffer bytes(String text) {
    return ByteBuffer.wrap(text.getBytes(UTF_8));
  }

  static String text(ByteBuffer data) {
    return UTF_8.decode(data).toString();
  }

  static byte[] arrayOf(ByteBuffer data) {
    byte[] array = new byte[data.remaining()];
    data.get(array);
    return array;
  }

  static byte[] noise(int length) {
    byte[] array = new byte[length];
    new Random(length).nextBytes(array);
    return array;
  }

  private EventLoop newLoop(Profile profile) {
    EventLoop made = contract.openLoop(profile);
    LoopControl.of(made)
        .addObserver(
            new LoopObserver() {
              @Override
              public void turnStarted() {
                turns++;
              }

              @Override
              public void phaseEntered(Phase entered) {
                phase = entered;
              }
            });
    made.setTimeout(
            Duration.ofMinutes(1),
            () -> {
              throw new AssertionError("The test hangs, after " + log);
            })
        .unref();
    return made;
  }

  /** Sockets, pipes and pollers, where Linux lists them. The JVM opens files as it likes. */
  static Set<String> descriptors() {
    Set<String> open = new HashSet<>();
    for (File link :
        Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
      try {
        String target = Files.readSymbolicLink(link.toPath()).toString();
        if (!target.startsWith("/")) {
          open.add(link.getName() + " " + target);
        }
      } catch (IOException closedMeanwhile) {
        // Such as the listing's own.
      }
    }
    return open;
  }
}

package dev.gyre.sim.internal.services;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ChildProcess;
import dev.gyre.loop.Command;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.HostNames;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.Signal;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ProcessBackend.Launch;
import dev.gyre.loop.spi.UnixAddress;
import dev.gyre.sim.internal.services.Message.Kind;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run's real connections and commands, on a real loop with a thread of its own. */
final class Wires {
  private record Stream(int link, int descriptor) {}

  private final Consumer<Message> replies;
  private final EventLoop loop;
  private final CompletableFuture<@Nullable Void> closed = new CompletableFuture<>();
  private final Map<Stream, StreamHandle> streams = new HashMap<>();
  private final Map<Integer, ChildProcess> children = new HashMap<>();
  private long bytesRead;

  /** The replies are given on the real loop's thread. */
  Wires(Consumer<Message> replies) {
    this.replies = replies;
    CompletableFuture<EventLoop> opened = new CompletableFuture<>();
    Thread thread = new Thread(() -> serve(opened), "gyre-services");
    thread.setDaemon(true);
    thread.start();
    loop = opened.join();
  }

  private void serve(CompletableFuture<EventLoop> opened) {
    try (EventLoop real = EventLoop.create()) {
      real.onWake(() -> {}); // Keeps the loop alive between links.
      opened.complete(real);
      real.run();
    } catch (RuntimeException failure) {
      opened.completeExceptionally(failure);
      closed.completeExceptionally(failure);
    } finally {
      closed.complete(null);
    }
  }

  CompletableFuture<Message> lookUp(int link, String host) {
    return open(
        link,
        answer ->
            HostNames.lookup(
                loop,
                host,
                (error, found) ->
                    answer.complete(
                        found == null
                            ? outcome(link, error)
                            : Message.ofText(Kind.OPENED, link, textOf(found)))));
  }

  private static String textOf(List<InetAddress> addresses) {
    return addresses.stream().map(InetAddress::getHostAddress).collect(Collectors.joining(","));
  }

  CompletableFuture<Message> connect(int link, SocketAddress address) {
    return open(
        link,
        answer -> {
          Consumer<@Nullable SystemException> done =
              error -> {
                if (error == null) {
                  read(new Stream(link, 0));
                }
                answer.complete(outcome(link, error));
              };
          if (address instanceof InetSocketAddress internet) {
            TcpSocket socket = TcpSocket.create(loop);
            streams.put(new Stream(link, 0), socket);
            socket.connect(internet, (error, unused) -> done.accept(error));
            socket.setNoDelay(true);
          } else {
            Pipe pipe = Pipe.create(loop);
            streams.put(new Stream(link, 0), pipe);
            pipe.connect(((UnixAddress) address).path(), (error, unused) -> done.accept(error));
          }
        });
  }

  CompletableFuture<Message> spawn(int link, Launch launch) {
    return open(
        link,
        answer -> {
          ChildProcess child = commandOf(launch).start(loop, exit -> exited(link, exit));
          children.put(link, child);
          for (int fd = 0; fd < launch.descriptors().size(); fd++) {
            if (launch.descriptors().get(fd) == ProcessBackend.PIPE) {
              Stream stream = new Stream(link, fd);
              streams.put(stream, child.pipe(fd));
              child.pipe(fd).onError(error -> replies.accept(endOf(stream)));
              if (fd > 0) {
                child.pipe(fd).read(bytes -> received(stream, bytes), () -> ended(stream));
              }
            }
          }
          answer.complete(outcome(link, null));
        });
  }

  private static Command commandOf(Launch launch) {
    List<String> words = launch.arguments();
    Command command =
        Command.of(launch.executable(), words.subList(1, words.size()).toArray(String[]::new))
            .name(words.get(0))
            .directory(Path.of(launch.directory()))
            .environment(launch.environment());
    for (int fd = 0; fd < launch.descriptors().size(); fd++) {
      if (launch.descriptors().get(fd) == ProcessBackend.PIPE) {
        command.pipe(fd);
      } else {
        command.ignore(fd);
      }
    }
    return command;
  }

  void tell(Message request) {
    loop.execute(
        () -> {
          StreamHandle stream = streams.get(new Stream(request.link(), request.number()));
          ChildProcess child = children.get(request.link());
          Signal signal = Signal.ofNumber(request.number());
          if (request.kind() == Kind.KILL) {
            if (child != null && signal != null) {
              child.kill(signal);
            }
          } else if (stream != null && !stream.isClosing()) {
            // A failure to write shows as the end of what is read.
            switch (request.kind()) {
              case SEND -> stream.write(request.buffer(), (error, unused) -> {});
              case SHUTDOWN -> shutDown(stream, child == null);
              default -> stream.end();
            }
          }
        });
  }

  private static void shutDown(StreamHandle stream, boolean isConnection) {
    stream.shutdown(
        (error, unused) -> {
          if (error != null && !isConnection) {
            stream.close(); // A plain pipe has no halves.
          }
        });
  }

  /** Kills the commands that are still running, with their children, and closes the rest. */
  void close() {
    if (!closed.isDone()) {
      loop.execute(
          () -> {
            children.values().forEach(Wires::killFamily);
            loop.stop();
          });
    }
    closed.join();
  }

  private static void killFamily(ChildProcess child) {
    List<ProcessHandle> descendants =
        ProcessHandle.of(child.pid()).stream().flatMap(ProcessHandle::descendants).toList();
    if (child.kill(Signal.SIGKILL)) {
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private CompletableFuture<Message> open(int link, Consumer<CompletableFuture<Message>> start) {
    CompletableFuture<Message> answer = new CompletableFuture<>();
    loop.execute(
        () -> {
          try {
            start.accept(answer);
          } catch (SystemException failure) {
            answer.complete(outcome(link, failure));
          }
        });
    return answer;
  }

  private static Message outcome(int link, @Nullable SystemException error) {
    return error == null
        ? Message.of(Kind.OPENED, link, 0)
        : Message.of(Kind.FAILED, link, -error.code().errno());
  }

  private void read(Stream stream) {
    StreamHandle handle = requireNonNull(streams.get(stream));
    handle.onError(error -> replies.accept(outcome(stream.link(), error)));
    handle.onClose(() -> ended(stream)); // One that is being closed reads no end.
    handle.read(bytes -> received(stream, bytes), () -> ended(stream));
  }

  private void received(Stream stream, ByteBuffer bytes) {
    // The run is refused once it hears this much, so more would only fill the memory.
    if (bytesRead <= Recording.MOST_BYTES) {
      bytesRead += bytes.remaining() + Recording.BYTES_PER_MESSAGE;
      replies.accept(Message.of(Kind.DATA, stream.link(), stream.descriptor(), bytes));
    }
  }

  private void ended(Stream stream) {
    replies.accept(endOf(stream));
  }

  private static Message endOf(Stream stream) {
    return Message.of(Kind.END, stream.link(), stream.descriptor());
  }

  private void exited(int link, ChildProcess.Exit exit) {
    children.remove(link);
    Signal signal = exit.signal();
    replies.accept(
        signal == null
            ? Message.of(Kind.EXITED, link, exit.code())
            : Message.of(Kind.KILLED, link, signal.number()));
  }
}

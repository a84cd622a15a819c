package dev.gyre.sim.internal.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Chunk;
import dev.gyre.loop.spi.DescriptorOperation;
import dev.gyre.loop.spi.SimulatedProcess;
import dev.gyre.sim.internal.files.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** What a process can inherit, and use as a standard stream. */
interface Descriptor {
  Descriptor NULL = new Descriptor() {};

  /** Writes every byte, blocking {@code thread} if need be. */
  default void write(ByteBuffer bytes, ProgramThread thread) {
    bytes.position(bytes.limit());
  }

  /** Gives 0 at the end. */
  default int read(ByteBuffer target, ProgramThread thread) {
    return 0;
  }

  /** The same thing, for a child whose files are {@code heir}. */
  default Descriptor inherit(PrivateFiles heir, int fd) {
    return this;
  }

  default void close() {}

  /** The run's own standard input. */
  record Inlet(InputStream input) implements Descriptor {
    @Override
    public int read(ByteBuffer target, ProgramThread thread) {
      try {
        byte[] bytes = input.readNBytes(target.remaining());
        target.put(bytes);
        return bytes.length;
      } catch (IOException e) {
        throw new SystemException(ErrorCode.EIO, "read", e);
      }
    }
  }

  /** One of the run's own standard outputs. */
  record Outlet(SimulatedProcess.Output output, int fd) implements Descriptor {
    @Override
    public void write(ByteBuffer bytes, ProgramThread thread) {
      output.write(fd, bytes);
    }
  }

  record OfFile(PrivateFiles files, int fd) implements Descriptor {
    @Override
    public void write(ByteBuffer bytes, ProgramThread thread) {
      files.write(
          new DescriptorOperation.Write(fd, List.of(bytes), DescriptorOperation.CURRENT_POSITION));
      bytes.position(bytes.limit());
    }

    @Override
    public int read(ByteBuffer target, ProgramThread thread) {
      int count =
          files.read(
              new DescriptorOperation.Read(
                  fd, List.of(target), DescriptorOperation.CURRENT_POSITION));
      target.position(target.position() + count);
      return count;
    }

    @Override
    public Descriptor inherit(PrivateFiles heir, int as) {
      files.share(fd, heir, as);
      return new OfFile(heir, as);
    }
  }

  /** One end of a pair of Unix sockets, which is what Node's pipes are. */
  record PipeEnd(SimulatedStream stream) implements Descriptor {
    @Override
    public void write(ByteBuffer bytes, ProgramThread thread) {
      Chunk chunk = new Chunk();
      chunk.wrap(bytes);
      while (chunk.remaining > 0) {
        thread.await(() -> stream.room() > 0, Double.POSITIVE_INFINITY);
        stream.tryWrite(chunk);
      }
      bytes.position(bytes.limit());
    }

    @Override
    public int read(ByteBuffer target, ProgramThread thread) {
      thread.await(stream::hasInput, Double.POSITIVE_INFINITY);
      ByteBuffer bytes = stream.take(target.remaining());
      int count = bytes.remaining();
      target.put(bytes);
      return count;
    }

    @Override
    public Descriptor inherit(PrivateFiles heir, int fd) {
      stream.holders++;
      return this;
    }

    @Override
    public void close() {
      if (stream.holders > 1) {
        stream.holders--; // Another may be reading it.
      } else {
        stream.close();
      }
    }
  }
}

package dev.gyre.loop.streams;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.nio.ThreadedStream;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.spi.UnixAddress;
import dev.gyre.loop.turn.Loop;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What is behind {@link Pipe}. */
public final class PipeImpl extends StreamHandleImpl implements Pipe {
  private final boolean isConnection;

  PipeImpl(Loop loop, @Nullable StreamEndpoint endpoint, boolean isConnection) {
    super(loop);
    this.isConnection = isConnection;
    if (endpoint != null) {
      attach(endpoint);
    }
    open();
  }

  public static PipeImpl create(Loop loop) {
    loop.owner.checkOpen("create");
    return new PipeImpl(loop, null, /* isConnection= */ true);
  }

  public static PipeImpl open(Loop loop, int descriptor) {
    return new PipeImpl(
        loop, loop.adopting(descriptor).adoptStream(descriptor), /* isConnection= */ false);
  }

  public static PipeImpl over(Loop loop, @Nullable InputStream in, @Nullable OutputStream out) {
    loop.owner.checkOpen("over");
    return new PipeImpl(
        loop, new ThreadedStream(in, out, loop.mailbox::report), /* isConnection= */ false);
  }

  @Override
  public PipeImpl connect(String path, Callback<@Nullable Void> done) {
    connectTo(new UnixAddress(requireNonNull(path, "path")), done);
    return this;
  }

  @Override
  public void acceptDescriptors() {
    checkUsable("acceptDescriptors");
    connection("recvmsg").carryDescriptors();
  }

  @Override
  public int takeDescriptor() {
    loop.owner.check("takeDescriptor");
    return endpoint() == null ? -1 : connection("recvmsg").takeDescriptor();
  }

  @Override
  public boolean writeWithDescriptor(
      ByteBuffer data, int descriptor, Callback<@Nullable Void> done) {
    if (!data.hasRemaining() || descriptor < 0) {
      throw new IllegalArgumentException("Sending a descriptor takes an open one, and a byte");
    }
    acceptDescriptors();
    return enqueue(data, descriptor, done);
  }

  @Override
  boolean isConnection() {
    return isConnection;
  }
}

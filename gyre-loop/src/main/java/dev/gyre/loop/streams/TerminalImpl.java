package dev.gyre.loop.streams;

import dev.gyre.loop.Descriptors;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Terminal;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.turn.Loop;

/** What is behind {@link Terminal}. */
public final class TerminalImpl extends StreamHandleImpl implements Terminal {

  private TerminalImpl(Loop loop, StreamEndpoint endpoint) {
    super(loop);
    attach(endpoint);
    open();
  }

  public static TerminalImpl open(Loop loop, int descriptor) {
    if (loop.network("kindOf").kindOf(descriptor) != Descriptors.Kind.TERMINAL) {
      throw new SystemException(ErrorCode.ENOTTY, "open");
    }
    return new TerminalImpl(loop, loop.adopting(descriptor).adoptStream(descriptor));
  }

  @Override
  public void setRawMode(boolean raw) {
    checkUsable("setRawMode");
    connection("setRawMode").setRawMode(raw);
  }

  @Override
  public Size size() {
    checkUsable("size");
    return connection("getWindowSize").windowSize();
  }
}

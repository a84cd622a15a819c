package dev.gyre.trace.diagnostics;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Immediate;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.control.UntimedObserver;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.trace.Frame;
import dev.gyre.trace.Inspector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists what keeps a loop alive, and where each thing was created. Use it only on the loop's
 * thread. It takes a stack for each timer, immediate, request and handle, so it is for debugging.
 */
public final class WhyAlive implements AutoCloseable {
  private static final int FRAMES_SHOWN = 8;
  private static final int FRAMES_SEARCHED = 64;

  /**
   * Something that keeps the loop alive.
   *
   * @param description such as {@code "interval of 500 ms"}
   * @param place a socket's addresses, such as {@code "on 127.0.0.1:80"}; otherwise empty
   * @param createdAt the program's stack at the time, innermost first; empty if it is not known
   */
  public record Holder(String description, String place, List<Frame> createdAt) {}

  private final EventLoop loop;
  private final LoopControl control;
  private final Inspector inspector;
  private final Attachment attachment;
  private final Map<Object, List<Frame>> waiting = new LinkedHashMap<>();
  private final Map<Object, List<Frame>> createdAt = new WeakHashMap<>();
  private final Map<Object, List<Frame>> drained = new WeakHashMap<>();
  private List<Frame> runningCreatedAt = List.of();

  /** A socket is accepted just ahead of its server's callback, with no program on the stack. */
  private @Nullable Object unplacedHandle;

  private WhyAlive(EventLoop loop, Inspector inspector) {
    this.loop = loop;
    this.control = LoopControl.of(loop);
    this.inspector = inspector;
    this.attachment =
        new Attachment(loop, new UntimedObserver(LoopControl.of(loop), new Observer()));
  }

  /** Starts tracking. Of what was started earlier, only handles are listed, without a stack. */
  public static WhyAlive track(EventLoop loop) {
    return track(loop, Inspector.forJava());
  }

  /** As {@link #track(EventLoop)}, for a program in another language. */
  public static WhyAlive track(EventLoop loop, Inspector inspector) {
    return new WhyAlive(loop, inspector);
  }

  /** The handles, then the timers, immediates and requests; oldest first. */
  public List<Holder> holders() {
    attachment.checkThread();
    List<Holder> holders = new ArrayList<>();
    for (Handle handle : control.holdingHandles()) {
      List<Frame> stack = createdAt.getOrDefault(handle, List.of());
      holders.add(new Holder(handle.toString(), LoopControl.placeOf(handle), stack));
    }
    waiting.forEach(
        (source, stack) -> {
          if (isReferenced(source)) {
            holders.add(new Holder(source.toString(), "", stack));
          }
        });
    if (holders.isEmpty() && loop.isAlive()) {
      holders.add(
          new Holder("something that is not tracked, such as an awaited future", "", List.of()));
    }
    return holders;
  }

  /** Stops tracking. */
  @Override
  public void close() {
    attachment.detach();
  }

  private static boolean isReferenced(Object source) {
    if (source instanceof Timeout timeout) {
      return timeout.hasRef();
    }
    return !(source instanceof Immediate immediate) || immediate.hasRef();
  }

  /**
   * What Gyre or a package makes in a later callback, such as a retry, is put down to its cause.
   */
  private List<Frame> programStack() {
    List<Frame> stack =
        inspector.stack(FRAMES_SEARCHED).stream().filter(frame -> !frame.isBuiltIn()).toList();
    if (stack.isEmpty()) {
      return runningCreatedAt;
    }
    List<Frame> shown = new ArrayList<>(stack.subList(0, Math.min(stack.size(), FRAMES_SHOWN)));
    if (shown.stream().noneMatch(Frame::isUsersOwn)) {
      Stream.concat(stack.stream(), runningCreatedAt.stream())
          .filter(Frame::isUsersOwn)
          .findFirst()
          .ifPresent(shown::add);
    }
    return List.copyOf(shown);
  }

  private final class Observer implements LoopObserver {
    @Override
    public void scheduled(CallbackQueue queue, Object source) {
      if (queue == CallbackQueue.TICK || queue == CallbackQueue.MICROTASK) {
        drained.put(source, programStack());
        return;
      }
      List<Frame> stack = createdAt.computeIfAbsent(source, unused -> programStack());
      if (!(source instanceof Handle)) {
        waiting.put(source, stack);
      } else if (stack.isEmpty()) {
        unplacedHandle = source;
      }
    }

    @Override
    public void cancelled(Object source) {
      waiting.remove(source);
    }

    @Override
    public void callbackStarted(CallbackQueue queue, Object source) {
      boolean inDrain = queue == CallbackQueue.TICK || queue == CallbackQueue.MICROTASK;
      runningCreatedAt = (inDrain ? drained : createdAt).getOrDefault(source, List.of());
      if (unplacedHandle != null && source instanceof Handle) {
        createdAt.put(unplacedHandle, runningCreatedAt);
      }
      unplacedHandle = null;
      if (!(source instanceof Timeout timeout && control.isQueuedAgainAlready(timeout))) {
        waiting.remove(source);
      }
    }

    @Override
    public void callbackEnded(@Nullable Throwable error) {
      runningCreatedAt = List.of();
      unplacedHandle = null;
    }
  }
}

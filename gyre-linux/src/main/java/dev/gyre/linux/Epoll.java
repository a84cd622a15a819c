package dev.gyre.linux;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Readiness from epoll. */
final class Epoll extends Poller {
  private static final CFunction CREATE = CFunction.returningInt("epoll_create1");
  private static final CFunction CONTROL = CFunction.returningInt("epoll_ctl");
  private static final CFunction WAIT = CFunction.returningInt("epoll_wait");
  private static final int ADD = 1;
  private static final int DELETE = 2;
  private static final int MODIFY = 3;
  private static final int EDGE_TRIGGERED = 1 << 31;
  private static final long EEXIST = -17;

  private static final int BATCH = 1024;
  private static final int MOST_BATCHES = 48;

  // struct epoll_event is packed on x86-64 only.
  private static final int TOKEN_OFFSET = "amd64".equals(System.getProperty("os.arch")) ? 4 : 8;
  private static final int EVENT_BYTES = TOKEN_OFFSET + Long.BYTES;

  private final int fd;
  private final ByteBuffer events = Scratch.allocate(BATCH * EVENT_BYTES);
  private final long eventsAddress = Scratch.addressOf(events);
  private final ByteBuffer change = Scratch.allocate(EVENT_BYTES);
  private final long changeAddress = Scratch.addressOf(change);

  /** What epoll refuses, above all regular files. They count as always ready. */
  private final List<Watch> refused = new ArrayList<>();

  private int registered;
  private int collected;

  Epoll() {
    fd = (int) CREATE.call(Sockets.CLOEXEC);
    long added = fd < 0 ? fd : control(ADD, alarm.fd, Watch.READABLE | EDGE_TRIGGERED, ALARM_TOKEN);
    if (added < 0) {
      close();
      throw CFunction.failure(added, "epoll_create");
    }
  }

  @Override
  void collect(long timeoutMillis) {
    applyChanges();
    long count = 0;
    if (timeoutMillis != 0 && refused.isEmpty()) {
      long timeout = Math.min(timeoutMillis, Integer.MAX_VALUE);
      count = WAIT.call(errno, fd, eventsAddress, BATCH, timeout, 0, 0, 0);
    } else if (registered > 0) {
      count = WAIT.callBriefly(errno, fd, eventsAddress, BATCH, 0);
    }
    collected = count == EINTR ? 0 : (int) CFunction.check(count, "epoll_wait");
  }

  @Override
  void report() {
    if (!refused.isEmpty()) {
      List.copyOf(refused).forEach(watch -> watch.ready(Watch.READABLE | Watch.WRITABLE));
    }
    reportBatch();
    for (int batch = 1; collected == BATCH && batch < MOST_BATCHES; batch++) {
      collect(0);
      reportBatch();
    }
  }

  private void reportBatch() {
    for (int at = 0; at < collected * EVENT_BYTES; at += EVENT_BYTES) {
      Watch watch = find(events.getLong(at + TOKEN_OFFSET));
      if (watch != null) {
        watch.ready(Watch.widen(events.getInt(at)));
      }
    }
  }

  @Override
  void apply(Watch watch) {
    refused.remove(watch);
    if (watch.wanted == watch.registered) {
      return;
    }
    // With nothing wanted it has to go, or a hang-up would be reported for ever.
    int operation = watch.registered == 0 ? ADD : watch.wanted == 0 ? DELETE : MODIFY;
    long result = control(operation, watch.fd, watch.wanted, token(watch));
    if (result == EEXIST) {
      result = control(MODIFY, watch.fd, watch.wanted, token(watch));
    }
    setRegistered(watch, result < 0 ? 0 : watch.wanted);
    if (result < 0 && watch.wanted != 0) {
      refused.add(watch);
    }
  }

  @Override
  void withdraw(Watch watch) {
    refused.remove(watch);
    if (watch.registered != 0 && watch.shared) { // Otherwise closing it is enough.
      control(DELETE, watch.fd, 0, 0);
    }
    setRegistered(watch, 0);
  }

  @Override
  void close() {
    alarm.close();
    Sockets.close(fd);
  }

  private void setRegistered(Watch watch, int now) {
    registered += Integer.signum(now) - Integer.signum(watch.registered);
    watch.registered = now;
  }

  private long control(int operation, int target, int wanted, long token) {
    change.putInt(0, wanted).putLong(TOKEN_OFFSET, token);
    return CONTROL.callBriefly(errno, fd, operation, target, changeAddress);
  }
}

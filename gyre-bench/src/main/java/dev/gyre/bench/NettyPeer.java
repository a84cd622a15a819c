package dev.gyre.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringServerSocketChannel;
import io.netty.util.HashedWheelTimer;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.TimerTask;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;

/**
 * Netty's side of the longer benchmarks: {@code NettyPeer timers|wheel COUNT}, or {@code serve
 * BACKEND}.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Netty gives a future for everything.
public final class NettyPeer {
  private NettyPeer() {}

  public static void main(String[] args) throws InterruptedException {
    if (args[0].equals("serve")) {
      serve(args[1].equals("io_uring"));
      return;
    }
    int count = Integer.parseInt(args[1]);
    if (args[0].equals("wheel")) {
      HashedWheelTimer wheel = new HashedWheelTimer(1, MILLISECONDS, 1024);
      Workload.printCost(Workload::cpuNanos, count, 1, () -> fireOnWheel(wheel, count));
    } else {
      EventLoop loop = newLoop();
      Workload.printCost(Workload::cpuNanos, count, 1, () -> fireOnLoop(loop, count));
    }
    System.exit(0);
  }

  static EventLoop newLoop() {
    return new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory()).next();
  }

  private static void fireOnLoop(EventLoop loop, int count) throws InterruptedException {
    CountDownLatch left = new CountDownLatch(count);
    Runnable fired = left::countDown;
    loop.execute(
        () -> {
          for (int i = 0; i < count; i++) {
            loop.schedule(fired, Workload.delayMillis(i), MILLISECONDS);
          }
        });
    left.await();
  }

  private static void fireOnWheel(HashedWheelTimer wheel, int count) throws InterruptedException {
    CountDownLatch left = new CountDownLatch(count);
    TimerTask fired = timeout -> left.countDown();
    for (int i = 0; i < count; i++) {
      wheel.newTimeout(fired, Workload.delayMillis(i), MILLISECONDS);
    }
    left.await();
  }

  private static void serve(boolean ioUring) throws InterruptedException {
    Channel server =
        new ServerBootstrap()
            .group(
                new MultiThreadIoEventLoopGroup(
                    1, ioUring ? IoUringIoHandler.newFactory() : EpollIoHandler.newFactory()))
            .channel(ioUring ? IoUringServerSocketChannel.class : EpollServerSocketChannel.class)
            .option(ChannelOption.SO_BACKLOG, 4096)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childHandler(new Replier())
            .bind(Workload.ANY_LOOPBACK_PORT)
            .sync()
            .channel();
    System.out.println(((InetSocketAddress) server.localAddress()).getPort());
  }

  @ChannelHandler.Sharable
  private static final class Replier extends ChannelInboundHandlerAdapter {
    private final ByteBuf reply =
        Unpooled.unreleasableBuffer(Unpooled.directBuffer().writeBytes(Workload.reply()));

    @Override
    public void channelRead(ChannelHandlerContext context, Object request) {
      ReferenceCountUtil.release(request);
      context.writeAndFlush(reply.duplicate(), context.voidPromise());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      context.close();
    }
  }
}

package dev.gyre.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.http.HttpServer;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** Servers of one line of plain text, each on one loop: {@code HttpPeers gyre|netty|vertx}. */
@SuppressWarnings("FutureReturnValueIgnored") // Netty and Vert.x give a future for everything.
public final class HttpPeers {
  private static final String TEXT = "Hello, World!";
  private static final String TYPE = "text/plain";

  private HttpPeers() {}

  public static void main(String[] args) throws InterruptedException {
    switch (args[0]) {
      case "gyre" -> onGyre();
      case "netty" -> onNetty();
      case "vertx" -> onVertx();
      default -> throw new IllegalArgumentException("No such server: " + args[0]);
    }
  }

  private static void onGyre() {
    ByteBuffer body = UTF_8.encode(TEXT);
    try (EventLoop loop = EventLoop.create()) {
      HttpServer server =
          HttpServer.create(loop, exchange -> exchange.header("Content-Type", TYPE).send(body));
      System.out.println(server.listen(Workload.ANY_LOOPBACK_PORT).getPort());
      loop.run();
    }
  }

  private static void onVertx() {
    Buffer body = Buffer.buffer(TEXT);
    int port =
        Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true))
            .createHttpServer()
            .requestHandler(
                request ->
                    request.response().putHeader(HttpHeaderNames.CONTENT_TYPE, TYPE).end(body))
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
    System.out.println(port);
  }

  private static void onNetty() throws InterruptedException {
    Channel server =
        new ServerBootstrap()
            .group(NettyPeer.newLoop())
            .channel(EpollServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel.pipeline().addLast(new HttpServerCodec(), new Replier());
                  }
                })
            .bind(Workload.ANY_LOOPBACK_PORT)
            .sync()
            .channel();
    System.out.println(((InetSocketAddress) server.localAddress()).getPort());
  }

  private static final class Replier extends SimpleChannelInboundHandler<LastHttpContent> {
    private static final ByteBuf BODY =
        Unpooled.unreleasableBuffer(Unpooled.directBuffer().writeBytes(TEXT.getBytes(UTF_8)));

    @Override
    protected void channelRead0(ChannelHandlerContext context, LastHttpContent end) {
      var reply =
          new DefaultFullHttpResponse(
              HttpVersion.HTTP_1_1, HttpResponseStatus.OK, BODY.duplicate());
      reply
          .headers()
          .set(HttpHeaderNames.CONTENT_TYPE, TYPE)
          .setInt(HttpHeaderNames.CONTENT_LENGTH, TEXT.length());
      context.writeAndFlush(reply, context.voidPromise());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      context.close();
    }
  }
}

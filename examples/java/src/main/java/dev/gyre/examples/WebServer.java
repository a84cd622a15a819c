package dev.gyre.examples;

import dev.gyre.loop.LoopGroup;
import dev.gyre.loop.http.HttpExchange;
import dev.gyre.loop.http.HttpLimits;
import dev.gyre.loop.http.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;

/**
 * Serves HTTP on every core: {@code WebServer [PORT]}. On SIGTERM it first finishes the requests
 * that have begun.
 */
public final class WebServer {
  private WebServer() {}

  public static void main(String[] args) {
    int port = args.length == 0 ? 0 : Integer.parseInt(args[0]);
    LoopGroup group = LoopGroup.start();
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    address = HttpServer.listen(group, address, HttpLimits.DEFAULT, WebServer::route);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(group)));
    System.out.println("Listening on port " + address.getPort());
  }

  private static void route(HttpExchange exchange) {
    switch (exchange.path()) {
      case "/" -> exchange.send("Hello, world\n");
      case "/size" -> exchange.readBody(body -> exchange.send(body.length + " bytes\n"));
      default -> exchange.status(404).end();
    }
  }

  private static void stop(LoopGroup group) {
    try (group) {
      System.out.println(group.drain(Duration.ofSeconds(30)) ? "Drained" : "Gave up waiting");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

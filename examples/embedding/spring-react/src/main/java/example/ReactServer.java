package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gyre.node.NodePool;
import dev.gyre.node.NodeRuntime;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** Serves /NAME as a page that React renders, with data that it asks Java for. */
public final class ReactServer {
  private static final System.Logger LOG = System.getLogger("react-server");

  record Product(String name, int cents) {}

  /** The exports of pages/shop.js. */
  interface Pages {
    CompletableFuture<InputStream> shop(String visitor);
  }

  /** What the pages get from require('catalog'). */
  public static final class Catalog {
    public CompletableFuture<List<Product>> products() {
      return CompletableFuture.supplyAsync(
          () -> List.of(new Product("Green tea", 450), new Product("乌龙茶", 700)));
    }
  }

  private ReactServer() {}

  public static void main(String[] args) throws IOException {
    NodePool pool =
        NodeRuntime.builder()
            .rootOnClassPath("pages")
            .webJars("react", "react-dom")
            .env("NODE_ENV", "production")
            .module("catalog", new Catalog())
            .preload("./shop.js")
            .callTimeout(Duration.ofSeconds(10))
            .buildPool(2, 100);
    Pages pages = pool.module("./shop.js").as(Pages.class);

    int port = args.length > 0 ? Integer.parseInt(args[0]) : 8080;
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext("/", exchange -> serve(pages, exchange));
    server.setExecutor(Executors.newCachedThreadPool());
    server.start();
    System.out.println("http://127.0.0.1:" + server.getAddress().getPort() + "/");
  }

  private static void serve(Pages pages, HttpExchange exchange) throws IOException {
    String visitor = exchange.getRequestURI().getPath().substring(1);
    try (InputStream html = pages.shop(visitor).join()) {
      exchange.getResponseHeaders().set("Content-Type", "text/html; charset=" + UTF_8);
      exchange.sendResponseHeaders(200, 0);
      html.transferTo(exchange.getResponseBody());
    } catch (CompletionException e) {
      LOG.log(System.Logger.Level.ERROR, "The page failed", e.getCause());
      boolean isBusy = e.getCause() instanceof RejectedExecutionException;
      exchange.sendResponseHeaders(isBusy ? 503 : 500, -1);
    }
    exchange.close();
  }
}

package example;

import dev.gyre.node.Converter;
import dev.gyre.node.NodePool;
import dev.gyre.node.NodeRuntime;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import tools.jackson.databind.ObjectMapper;

/**
 * A Spring Boot service whose pages React renders, and whose tenants bring scripts of their own.
 */
@SpringBootApplication(proxyBeanMethods = false)
public class ShopApplication {
  /** One line of the catalog. */
  public record Product(String name, int cents) {}

  /** What the pages get from require('catalog'). */
  public static final class Catalog {
    public CompletableFuture<List<Product>> products() {
      return CompletableFuture.supplyAsync(
          () -> List.of(new Product("Green tea", 450), new Product("乌龙茶", 700)));
    }
  }

  public static void main(String[] args) {
    SpringApplication.run(ShopApplication.class, args);
  }

  @Bean
  NodePool pages(ObjectMapper json) {
    return NodeRuntime.builder()
        .rootOnClassPath("pages")
        .webJars("react", "react-dom")
        .env("NODE_ENV", "production")
        .converter(Converter.ofJackson(json))
        .module("catalog", new Catalog())
        .preload("./shop.js")
        .buildPool(2, 100);
  }

  @Bean
  MeterBinder pageMeters(NodePool pages) {
    return registry -> {
      Gauge.builder("pages.queued", pages, pool -> pool.stats().queued()).register(registry);
      Gauge.builder("pages.busy", pages, pool -> pool.stats().busy()).register(registry);
      FunctionCounter.builder("pages.replacements", pages, pool -> pool.stats().replacements())
          .register(registry);
      FunctionTimer.builder(
              "pages.calls",
              pages,
              pool -> pool.stats().calls(),
              pool -> pool.stats().callTime().toNanos(),
              TimeUnit.NANOSECONDS)
          .register(registry);
    };
  }
}

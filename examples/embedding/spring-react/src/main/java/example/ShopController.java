package example;

import dev.gyre.node.NodePool;
import dev.gyre.node.NodeRuntime;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ShopController {
  /** The exports of pages/shop.js. */
  interface Pages {
    CompletableFuture<String> shop(String visitor);
  }

  private final Pages pages;

  /** A tenant's script is not trusted, so each gets a process of its own. */
  private final NodeRuntime.Builder tenants =
      NodeRuntime.builder()
          .inChildProcess()
          .memoryLimit(32 << 20)
          .callTimeout(Duration.ofSeconds(30))
          .webJars("react")
          .module("catalog", new ShopApplication.Catalog());

  ShopController(NodePool pool) {
    pages = pool.module("./shop.js").as(Pages.class);
  }

  @GetMapping(path = "/shop/{visitor}", produces = "text/html;charset=UTF-8")
  CompletableFuture<String> shop(@PathVariable String visitor) {
    return pages.shop(visitor);
  }

  @PostMapping(path = "/scripts", produces = "text/plain;charset=UTF-8")
  ResponseEntity<String> run(@RequestBody String script) {
    try (NodeRuntime tenant = tenants.build()) {
      return ResponseEntity.ok(tenant.eval(script, String.class).join());
    } catch (CompletionException e) {
      return ResponseEntity.badRequest().body(String.valueOf(e.getCause()));
    }
  }
}

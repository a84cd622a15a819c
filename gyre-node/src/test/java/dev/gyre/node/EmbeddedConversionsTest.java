package dev.gyre.node;

import static dev.gyre.node.Embedding.codeOf;
import static dev.gyre.node.Embedding.failureOf;
import static dev.gyre.node.Embedding.quiet;
import static dev.gyre.node.Embedding.resultOf;
import static dev.gyre.node.Embedding.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Beans, the JDK's value types, converters, and what stays opaque. */
class EmbeddedConversionsTest {
  private static final UUID ID = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");

  public static final class Customer {
    public int visits = 7;
    @JsonIgnore public String secret = "hash";
    private LocalDate born;

    public LocalDate getBorn() {
      return born;
    }

    public void setBorn(LocalDate born) {
      this.born = born;
    }

    public boolean isAdult() {
      return true;
    }
  }

  record Order(@JsonProperty("order_id") UUID id, List<Duration> waits) {}

  record Money(long cents) {}

  interface Same {
    Object json(Object value);

    Object same(Object value);
  }

  private static Same same(NodeRuntime node) {
    return resultOf(node.eval("({ json: JSON.stringify, same: (value) => value })", Same.class));
  }

  @Test
  void beansAndValueTypesCrossAsData() {
    try (NodeRuntime node = quiet().build()) {
      Customer customer = new Customer();
      customer.setBorn(LocalDate.of(1990, 2, 3));
      List<Object> values =
          List.of(
              customer,
              ID,
              Locale.TRADITIONAL_CHINESE,
              ZoneId.of("Asia/Tokyo"),
              OptionalInt.empty());
      assertThat(same(node).json(values))
          .isEqualTo(
              "[{\"adult\":true,\"born\":\"1990-02-03\",\"visits\":7},\""
                  + ID
                  + "\",\"zh-TW\",\"Asia/Tokyo\",null]");

      Customer made =
          resultOf(
              node.eval("({ born: '2001-01-01', secret: 'forged', other: 1 })", Customer.class));
      assertThat(List.of(made.getBorn(), made.visits, made.secret))
          .containsExactly(LocalDate.of(2001, 1, 1), 7, "hash");
      assertThat(resultOf(node.eval("({ id: '" + ID + "', waits: ['PT2S'] })", Order.class)))
          .isEqualTo(new Order(ID, List.of(Duration.ofSeconds(2))));
      assertThat(
              failureOf(
                  node.eval("({ born: '2001-02-30' })", Customer.class), ClassCastException.class))
          .hasMessage(
              "The result.born is the string \"2001-02-30\", which cannot become java.time.LocalDate");
    }
  }

  @Test
  void convertersAreAskedInOrderAndBeforeGyresOwn() {
    ObjectMapper mapper = new ObjectMapper();
    Converter money = Converter.of(Money.class, Long.class, Money::cents, Money::new);
    try (NodeRuntime node =
        quiet().converter(money).converter(Converter.ofJackson(mapper)).build()) {
      List<Object> values =
          List.of(
              new Money(250), new Order(ID, List.of()), mapper.createObjectNode().put("名", 1.5));
      assertThat(same(node).json(values))
          .isEqualTo("[250,{\"order_id\":\"" + ID + "\",\"waits\":[]},{\"名\":1.5}]");
      assertThat(resultOf(node.eval("[250]", Money[].class))).containsExactly(new Money(250));
      assertThat(resultOf(node.eval("({ a: [1, null] })", JsonNode.class)))
          .hasToString("{\"a\":[1,null]}");
      assertThat(failureOf(node.eval("({ order_id: 'x' })", Order.class), ClassCastException.class))
          .hasMessageContainingAll("The result cannot become", "UUID");
    }
    assertThatThrownBy(() -> Converter.ofJackson("text"))
        .hasMessage("java.lang.String is not Jackson's ObjectMapper");
  }

  record Purse(String owner, Money cash, List<Object> cards, Map<String, Money[]> boxes) {}

  @Test
  void jacksonDoesNotOpenAnOpaqueValueInsideAnother() {
    Money money = new Money(250);
    Purse purse = new Purse("Ann", money, List.of(money), Map.of("a", new Money[] {money}));
    ObjectMapper mapper = new ObjectMapper();
    try (NodeRuntime node =
        quiet()
            .converter(Converter.ofJackson(mapper))
            .opaque(Money.class)
            .module("values", Map.of("purse", purse))
            .build()) {
      assertThat(text(node, "require('values').purse.owner")).isEqualTo("Ann");
      for (String part : List.of("cash", "cards[0]", "boxes.a[0]")) {
        String path = "require('values').purse." + part;
        assertThat(codeOf(node, path + ".cents")).isEqualTo("ERR_OPAQUE_JAVA_VALUE");
        assertThat(resultOf(node.eval(path, Object.class))).isSameAs(money);
      }
    }
    assertThat(mapper.valueToTree(money).toString()).isEqualTo("{\"cents\":250}");
  }

  @Test
  void anInstantThatNoDateCanHoldIsRefused() {
    try (NodeRuntime node = quiet().build()) {
      Instant last = Instant.EPOCH.plus(Duration.ofDays(100_000_000));
      assertThat(same(node).same(last)).isEqualTo(last);
      for (Instant far : List.of(last.plusMillis(1), Instant.MAX, Instant.MIN)) {
        assertThatThrownBy(() -> same(node).same(far))
            .isInstanceOf(ClassCastException.class)
            .hasMessageContaining("beyond what a Date can hold");
      }
    }
  }

  @Test
  void anOpaqueValueComesBackAsItselfAndCannotPassForAnEmptyObject() {
    Customer customer = new Customer();
    Map<String, Object> values =
        Map.of("customer", customer, "tree", new ObjectMapper().createObjectNode());
    try (NodeRuntime node = quiet().opaque(Customer.class).module("values", values).build()) {
      assertThat(same(node).same(customer)).isSameAs(customer);
      assertThat(text(node, "require('util').inspect(require('values').customer)"))
          .contains("Customer");
      for (String use :
          List.of(
              "tree.size", "JSON.stringify({ tree })", "({ ...tree })", "customer.visits = 1")) {
        String code = "const { tree, customer } = require('values'); " + use;
        assertThat(failureOf(node.eval(code, Object.class), JavaScriptException.class))
            .hasMessageMatching(
                "A .*(ObjectNode|Customer) has no form in JavaScript.*converter\\(\\).*");
      }
    }
  }
}

package dev.gyre.node.binding.tls;

import dev.gyre.engine.NodeError;
import dev.gyre.loop.spi.StrengthFloor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the option {@code ciphers} selects, in the language of {@code openssl ciphers}. TLS 1.3
 * keeps all of its suites unless the list names some.
 */
final class CipherList {
  /** OpenSSL needs no separator before a command, as in {@code DEFAULT@SECLEVEL=1}. */
  private static final Pattern RULE =
      Pattern.compile("[:, ;]+|([!+-]?)([\\w.=-]+(?:\\+[\\w.=-]+)*)|@([\\w.=-]+)");

  private static final Pattern LEVEL = Pattern.compile("SECLEVEL=[0-5]");

  /** Every suite that no "!" has struck out. One that is not selected still has a place. */
  private final List<CipherSuite> ranking = new ArrayList<>();

  private final List<CipherSuite> selected = new ArrayList<>();
  private final List<CipherSuite> forTls13 = new ArrayList<>();
  private int level = StrengthFloor.USUAL.level();

  CipherList(String text) {
    List<String> parts = Stream.of(text.split(":", -1)).filter(part -> !part.isEmpty()).toList();
    List<String> older = parts.stream().filter(part -> !isAboutTls13(part)).toList();
    selectForTls13(parts.stream().filter(CipherList::isAboutTls13).toList());
    CipherSuite.ALL.stream().filter(suite -> !suite.isForTls13()).forEach(ranking::add);
    applyAll(String.join(":", older));
    if (parts.isEmpty() || forTls13.isEmpty() || (selected.isEmpty() && !older.isEmpty())) {
      throw new NodeError("ERR_SSL_NO_CIPHER_MATCH", "No cipher matches '" + text + "'");
    }
  }

  /** The preferred one first. */
  List<CipherSuite> suites() {
    return Stream.concat(forTls13.stream(), ranking.stream().filter(selected::contains)).toList();
  }

  int level() {
    return level;
  }

  private static boolean isAboutTls13(String part) {
    return (part.startsWith("TLS_") || part.startsWith("!TLS_")) && !part.contains("_WITH_");
  }

  private void selectForTls13(List<String> parts) {
    List<String> named = parts.stream().filter(part -> !part.startsWith("!")).toList();
    CipherSuite.ALL.stream()
        .filter(suite -> suite.isForTls13() && !parts.contains("!" + suite.name()))
        .filter(suite -> named.isEmpty() || named.contains(suite.name()))
        .sorted(Comparator.comparingInt(suite -> named.indexOf(suite.name())))
        .forEach(forTls13::add);
  }

  private void applyAll(String rules) {
    if (rules.startsWith("SUITEB")) {
      throw new NodeError("ERR_NOT_SUPPORTED", "Gyre has no Suite B mode");
    }
    // Anywhere but at the start, OpenSSL takes DEFAULT for an unknown word.
    Matcher rule = RULE.matcher(rules.replaceFirst("^DEFAULT", "ALL:"));
    while (rule.regionStart() < rule.regionEnd()) {
      if (!rule.lookingAt()) {
        throw invalid(rules);
      }
      if (rule.group(3) != null) {
        command(rule.group(3));
      } else if (rule.group(2) != null) {
        apply(rule.group(1), List.of(rule.group(2).split("\\+", -1)));
      }
      rule.region(rule.end(), rule.regionEnd());
    }
  }

  private void apply(String operator, List<String> words) {
    List<CipherSuite> moved =
        ranking.stream()
            .filter(suite -> words.stream().allMatch(suite::answersTo))
            .filter(suite -> operator.equals("!") || selected.contains(suite) != operator.isEmpty())
            .toList();
    ranking.removeAll(moved);
    selected.removeAll(moved);
    if (operator.equals("-")) {
      ranking.addAll(0, moved);
    } else if (!operator.equals("!")) {
      ranking.addAll(moved);
      selected.addAll(moved);
    }
  }

  private void command(String command) {
    if (command.equals("STRENGTH")) {
      ranking.sort(Comparator.comparingInt(suite -> selected.contains(suite) ? -suite.bits() : 0));
    } else if (LEVEL.matcher(command).matches()) {
      level = Integer.parseInt(command.substring(command.length() - 1));
    } else {
      throw invalid("@" + command);
    }
  }

  private static NodeError invalid(String text) {
    return new NodeError("ERR_SSL_INVALID_COMMAND", "Invalid command in ciphers: '" + text + "'");
  }
}

package dev.gyre.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.cli.report.Cause.Step;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFileException;
import dev.gyre.trace.TraceFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A report as one page. It has no script of its own, and each stepper is in a sandboxed frame. */
final class ReportHtml {
  private static final Pattern STEPPERS_SCRIPT = Pattern.compile("script-src '[^']+'");

  private final StringBuilder body = new StringBuilder();

  /** A frame inherits the page's policy, which must therefore allow the stepper's one script. */
  private String scriptPolicy = "";

  private ReportHtml() {}

  static String write(Report report) throws IOException {
    ReportHtml page = new ReportHtml();
    page.overview(report);
    for (int index = 0; index < report.tests().size(); index++) {
      page.failures(report.tests().get(index), index);
    }
    page.tests(report.tests());
    try (InputStream in = ReportHtml.class.getResourceAsStream("report.html")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8)
          .replace("{{script-policy}}", page.scriptPolicy)
          .replace("{{body}}", page.body);
    }
  }

  private void overview(Report report) {
    add("<p>%s</p>", ReportText.summary(report));
    report
        .problems()
        .forEach(it -> add("<p class=\"fails\" role=\"alert\">Incomplete: %s</p>", it));
  }

  private void failures(Report.Test test, int index) throws IOException {
    if (!test.failures().isEmpty()) {
      add(
          "<h2 id=\"test-%s\" class=\"fails\">%s: %s</h2>",
          "" + index, test.name(), test.verdict().words());
    }
    for (Cause cause : test.failures()) {
      add("<section><h3>Fails %s</h3>", cause.condition());
      add("<p>In %s of %s.</p>", "" + cause.runs(), Words.count(test.runs(), "run"));
      block("The events", CauseText.events(cause));
      block("The code", CauseText.excerpts(cause));
      if (!cause.failing().isEmpty()) {
        add("<div class=\"orders\">");
        order("The usual order", cause.usual());
        order("The failing order", cause.failing());
        add("</div>");
      }
      block("The error", cause.error().lines().toList());
      block("To replay, trace or debug it", cause.commands().all());
      add("<details><summary>The schedule</summary><pre>%s</pre></details>", cause.schedule());
      stepper(cause.trace());
      add("</section>");
    }
  }

  private void block(String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      add("<h4>%s</h4><pre>%s</pre>", heading, String.join("\n", lines));
    }
  }

  private void order(String heading, List<Step> steps) {
    add("<div><h4>%s</h4><ol>", heading);
    steps.forEach(
        step ->
            add(
                "<li class=\"%s\"><b>%s</b>%s</li>",
                step.mark().matches("[a-z]?") ? "" : "fails", step.mark(), step.text()));
    add("</ol></div>");
  }

  private void stepper(String trace) throws IOException {
    if (trace.isEmpty()) {
      add("<p>This report holds no trace of it. The command above makes one.</p>");
      return;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      Trace.as(TraceFormat.HTML).convert(new ByteArrayInputStream(trace.getBytes(UTF_8)), out);
    } catch (TraceFileException damage) {
      add("<p class=\"fails\">Its trace is damaged: %s</p>", String.valueOf(damage.getMessage()));
      return;
    }
    String page = out.toString(UTF_8);
    Matcher policy = STEPPERS_SCRIPT.matcher(page);
    scriptPolicy = policy.find() ? policy.group() : scriptPolicy;
    add("<details class=\"stepper\"><summary>Step through it</summary>");
    body.append("<iframe title=\"The stepper\" sandbox=\"allow-scripts\" srcdoc=\"");
    body.append(escape(page)).append("\"></iframe></details>\n");
  }

  private void tests(List<Report.Test> tests) {
    add("<h2>All tests</h2><table><tr><th></th><th>Test</th><th>Runs</th><th>Verdict</th></tr>");
    for (int index = 0; index < tests.size(); index++) {
      Report.Test test = tests.get(index);
      add("<tr><td>%s</td><td>", ReportText.signOf(test.verdict()));
      if (test.failures().isEmpty()) {
        add("%s", test.name());
      } else {
        add("<a href=\"#test-%s\">%s</a>", "" + index, test.name());
      }
      add("</td><td>%s</td><td>%s", "" + test.runs(), test.verdictWithReason());
      test.saved().forEach(saved -> add("<br>Saved as %s", saved));
      add("</td></tr>");
    }
    add("</table>");
  }

  /** The one way by which text gets into the page. */
  @SuppressWarnings("AnnotateFormatMethod") // Its arguments are escaped first.
  private void add(String markup, String... texts) {
    Object[] escaped = List.of(texts).stream().map(it -> escape(Words.printable(it))).toArray();
    body.append(markup.formatted(escaped)).append('\n');
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
  }
}

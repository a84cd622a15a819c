package dev.gyre.cli.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.gyre.cli.explore.results.Verdict;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A report as JUnit's XML: a suite for each file, and a case for each test. */
final class ReportJunit {
  private final XMLStreamWriter xml;

  private ReportJunit(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static String write(Report report) {
    StringWriter text = new StringWriter();
    try {
      new ReportJunit(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).all(report);
    } catch (XMLStreamException e) {
      throw new IllegalStateException("Writing to memory cannot fail", e);
    }
    return text.toString();
  }

  private void all(Report report) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    startGroup("testsuites", "gyre explore", report.tests(), report.problems().size());
    Map<String, List<Report.Test>> files =
        report.tests().stream()
            .collect(groupingBy(Report.Test::file, LinkedHashMap::new, toList()));
    for (Map.Entry<String, List<Report.Test>> file : files.entrySet()) {
      startGroup("testsuite", file.getKey(), file.getValue(), 0);
      for (Report.Test test : file.getValue()) {
        testCase(test);
      }
      end();
    }
    if (!report.problems().isEmpty()) {
      startGroup("testsuite", "shards", List.of(), report.problems().size());
      for (String problem : report.problems()) {
        start("testcase", "name", problem, "classname", "shards");
        leaf("error", "", "message", problem);
        end();
      }
      end();
    }
    end();
    xml.writeCharacters("\n");
    xml.close();
  }

  private void startGroup(String element, String name, List<Report.Test> tests, int errors)
      throws XMLStreamException {
    start(
        element,
        "name",
        name,
        "time",
        seconds(tests.stream().mapToLong(Report.Test::millis).sum()));
    attributes("tests", "" + (tests.size() + errors), "errors", "" + errors);
    attributes("failures", "" + tests.stream().filter(it -> it.verdict().isFailure()).count());
    attributes("skipped", "" + tests.stream().filter(ReportJunit::isSkipped).count());
  }

  private void testCase(Report.Test test) throws XMLStreamException {
    start("testcase", "name", test.title(), "classname", test.file(), "file", test.file());
    attributes("time", seconds(test.millis()));
    if (test.line() > 0) {
      attributes("line", "" + test.line());
    }
    if (test.verdict().isFailure()) {
      // Most readers show only a case's first failure.
      leaf(
          "failure",
          test.failures().stream().map(CauseText::whole).collect(joining("\n\n")),
          "type",
          test.verdict().words(),
          "message",
          "fails " + test.failures().stream().map(Cause::condition).collect(joining("; or ")));
    } else if (isSkipped(test)) {
      leaf("skipped", "", "message", test.verdictWithReason());
    }
    String saved = test.saved().stream().map(line -> "\nSaved as " + line).collect(joining());
    leaf("system-out", Words.count(test.runs(), "run") + ": " + test.verdictWithReason() + saved);
    end();
  }

  private static boolean isSkipped(Report.Test test) {
    return test.verdict() == Verdict.SKIPPED || test.verdict() == Verdict.NOT_EXPLORED;
  }

  private void start(String element, String... attributes) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
    attributes(attributes);
  }

  private void attributes(String... namesAndValues) throws XMLStreamException {
    for (int at = 0; at < namesAndValues.length; at += 2) {
      xml.writeAttribute(namesAndValues[at], Words.oneLine(namesAndValues[at + 1]));
    }
  }

  private void leaf(String element, String text, String... attributes) throws XMLStreamException {
    start(element, attributes);
    xml.writeCharacters(Words.printable(text));
    xml.writeEndElement();
  }

  private void end() throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeEndElement();
  }

  private static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.3f", millis / 1000.0);
  }
}

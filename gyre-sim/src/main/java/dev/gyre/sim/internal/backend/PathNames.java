package dev.gyre.sim.internal.backend;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words for the paths of one file operation. */
record PathNames(Origin.Locator places, List<String> paths) {
  /** Such a word in a file's name is likely to be random, or a time or a hash. */
  private static final Pattern CHANGEABLE = Pattern.compile("(?=[A-Za-z]*+[0-9])[A-Za-z0-9]{4,}+");

  private static final Pattern DEEP_PATH = Pattern.compile("(/.+)(/[^/]+)(/[^/]+)/*");

  /** For a schedule: the same in another folder, and after an edit. */
  String portable() {
    return paths.stream()
        .map(path -> places.isLandmark(path) ? "" : path.replaceFirst("(?s).*/(?=[^/])", ""))
        .map(name -> CHANGEABLE.matcher(name).replaceAll("*"))
        .collect(joining(" to "));
  }

  /** For a reader. */
  String shortened() {
    return paths.stream().map(this::shorten).collect(joining(" to "));
  }

  private String shorten(String path) {
    String home = places.home();
    Matcher deep = DEEP_PATH.matcher(path);
    if (path.startsWith(home) && path.length() > home.length()) {
      return path.substring(home.length());
    } else if (!deep.matches()) {
      return path;
    }
    // The name of a folder that lies right in the temporary one says nothing.
    return "…" + (places.isLandmark(deep.group(1)) ? "" : deep.group(2)) + deep.group(3);
  }
}

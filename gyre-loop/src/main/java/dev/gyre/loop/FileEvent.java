package dev.gyre.loop;

/**
 * Something that happened to a watched file, or in a watched directory.
 *
 * @param kind what happened
 * @param name the entry's name in the directory, or the watched path's own last name
 */
public record FileEvent(Kind kind, String name) {
  /** Node's two kinds of event. */
  public enum Kind {
    /** The name appeared or disappeared. */
    RENAME,
    /** The content or the attributes changed. */
    CHANGE
  }
}

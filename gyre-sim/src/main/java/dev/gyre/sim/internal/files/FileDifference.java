package dev.gyre.sim.internal.files;

import java.util.List;

/**
 * One way in which the files that a run leaves differ from those on the disk. Times are no part of
 * it, or every delay would be a difference.
 *
 * @param type "file", "directory", "link" or "removed"
 * @param size a file's length in bytes
 * @param sha256 of a file's bytes, in hexadecimal; empty for one that the user may not read
 * @param text how a file begins, or where a link leads
 * @param gist equal for files whose bytes differ only in timestamps
 */
public record FileDifference(
    String path,
    String type,
    int mode,
    long uid,
    long gid,
    long size,
    String sha256,
    String text,
    String gist) {
  static FileDifference removal(String path) {
    return new FileDifference(path, "removed", 0, 0, 0, 0, "", "", "");
  }

  /** Equal for two files that differ only in the timestamps in their names and their bytes. */
  public Object identity() {
    return List.of(Timestamps.blank(path), type, mode, uid, gid, gist);
  }
}

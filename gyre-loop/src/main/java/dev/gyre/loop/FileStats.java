package dev.gyre.loop;

import java.time.Instant;

/**
 * What {@code stat} tells of a file. A number that the file system does not keep is 0.
 *
 * @param device the device that holds the file
 * @param inode the file's number on that device
 * @param mode the POSIX type and permission bits
 * @param links how many names the file has
 * @param uid the owner
 * @param gid the group
 * @param specialDevice the device that the file stands for, if it is one
 * @param size the length in bytes
 * @param blockSize the best size for a read or write
 * @param blocks the space taken, in units of 512 bytes
 * @param accessed when it was last read
 * @param modified when its content last changed
 * @param changed when its content or these facts last changed
 * @param created when it was made
 */
public record FileStats(
    long device,
    long inode,
    int mode,
    long links,
    long uid,
    long gid,
    long specialDevice,
    long size,
    long blockSize,
    long blocks,
    Instant accessed,
    Instant modified,
    Instant changed,
    Instant created) {

  /** The type that {@link #mode} names. */
  public FileType type() {
    return FileType.ofMode(mode);
  }
}

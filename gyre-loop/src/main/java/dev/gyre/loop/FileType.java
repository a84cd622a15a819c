package dev.gyre.loop;

/** What kind of thing a name in the file system stands for. */
public enum FileType {
  /** The file system does not say. */
  UNKNOWN(0),
  /** An ordinary file. */
  FILE(0x8000),
  /** A directory. */
  DIRECTORY(0x4000),
  /** A symbolic link. */
  SYMBOLIC_LINK(0xA000),
  /** A named pipe. */
  FIFO(0x1000),
  /** A Unix domain socket. */
  SOCKET(0xC000),
  /** A device that is read as a stream, such as a terminal. */
  CHARACTER_DEVICE(0x2000),
  /** A device that is read in blocks, such as a disk. */
  BLOCK_DEVICE(0x6000);

  private static final int TYPE_BITS = 0xF000;
  private static final FileType[] ALL = values();

  private final int modeBits;

  FileType(int modeBits) {
    this.modeBits = modeBits;
  }

  /** The type that a POSIX mode names. */
  public static FileType ofMode(int mode) {
    for (FileType type : ALL) {
      if (type.modeBits == (mode & TYPE_BITS)) {
        return type;
      }
    }
    return UNKNOWN;
  }

  /** This type's bits in a POSIX mode, such as {@code S_IFREG}. */
  public int modeBits() {
    return modeBits;
  }
}

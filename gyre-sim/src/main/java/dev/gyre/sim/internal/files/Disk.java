package dev.gyre.sim.internal.files;

import dev.gyre.loop.spi.FileOperation;
import java.time.Instant;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** One machine's layer over the real files, which all its loops share. */
public final class Disk {
  private static final int LETTERS_AND_DIGITS = 36;

  /** Decides how much of what was not synced outlasts a crash. */
  public interface Luck {
    Survival ofWrites(String path, int writes);

    /** How many of the changes to directories are kept, oldest first. */
    int ofNames(int changes);
  }

  final RealFiles real;
  final Watches watches = new Watches();
  final Unsynced unsynced;
  final FileTree tree;
  private final RandomGenerator random;

  /** Only a disk that {@code canCrash} keeps track of what has been synced. */
  public Disk(RealFiles real, Supplier<Instant> clock, RandomGenerator random, boolean canCrash) {
    this.real = real;
    this.random = random;
    unsynced = new Unsynced(canCrash);
    tree = new FileTree(real, clock, watches, unsynced);
  }

  /** The real process's, with which a simulated one starts. */
  public int firstUmask() {
    return real.user.umask();
  }

  public void crash(Luck luck) {
    watches.clear();
    unsynced.crash(luck);
  }

  String unusedName(String prefix) {
    StringBuilder name = new StringBuilder(prefix);
    random
        .ints(FileOperation.TEMP_SUFFIX.length(), 0, LETTERS_AND_DIGITS)
        .forEach(digit -> name.append(Character.forDigit(digit, LETTERS_AND_DIGITS)));
    return tree.locate(name.toString(), false).inode() == null
        ? name.toString()
        : unusedName(prefix);
  }
}

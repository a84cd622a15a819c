package dev.gyre.sim.internal.files;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What an operation would touch if it took effect now. It tells which operations commute. */
public final class Reach {
  /** The reach of work that does not say what it does. */
  public static final Reach ANYTHING = new Reach(true, true);

  private final boolean changesFiles;
  private final boolean changesDescriptors;
  final List<String> paths = new ArrayList<>(2);
  final List<Inode> inodes = new ArrayList<>(2);
  final List<Integer> descriptors = new ArrayList<>(2);

  Reach(boolean changesFiles, boolean changesDescriptors) {
    this.changesFiles = changesFiles;
    this.changesDescriptors = changesDescriptors;
  }

  /** Whether the order of the two could matter. */
  public boolean meets(Reach other) {
    if (equals(ANYTHING) || other.equals(ANYTHING)) {
      return true;
    } else if (!Collections.disjoint(descriptors, other.descriptors)) {
      return changesDescriptors || other.changesDescriptors;
    }
    return (changesFiles || other.changesFiles)
        && (!Collections.disjoint(inodes, other.inodes) || contains(other) || other.contains(this));
  }

  private boolean contains(Reach other) {
    return paths.stream()
        .anyMatch(outer -> other.paths.stream().anyMatch(inner -> inner.startsWith(outer)));
  }
}

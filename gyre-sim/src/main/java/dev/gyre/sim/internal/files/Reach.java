package dev.gyre.sim.internal.files;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.DirectoryOperation.ReadDirectory;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.sim.internal.files.FileTree.Spot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** What an operation would touch if it took effect now. It tells which operations commute. */
public final class Reach {
  /** The reach of work that does not say what it does. */
  public static final Reach ANYTHING = new Reach(true, true);

  private static final Pattern LAST_SLASHES = Pattern.compile("/*$");

  private final boolean changesFiles;
  private final boolean changesDescriptors;
  private final List<String> paths = new ArrayList<>(2);
  private final List<Inode> inodes = new ArrayList<>(2);
  private final List<Integer> descriptors = new ArrayList<>(2);

  private Reach(boolean changesFiles, boolean changesDescriptors) {
    this.changesFiles = changesFiles;
    this.changesDescriptors = changesDescriptors;
  }

  static Reach of(FileOperation<?> operation, OpenFiles open) {
    FileOperation.Footprint footprint = operation.footprint();
    boolean onlyMoves =
        operation instanceof Read
            || operation instanceof ReadDirectory
            || operation instanceof Close;
    Reach reach = new Reach(footprint.changes() && !onlyMoves, footprint.changes());
    for (FileTarget target : footprint.targets()) {
      if (target instanceof FileTarget.Descriptor descriptor) {
        reach.descriptors.add(descriptor.fd());
      } else {
        // As spelled too: the way there may be missing yet, or lead through a link that changes.
        reach.paths.add(LAST_SLASHES.matcher(target.toString()).replaceFirst("/"));
      }
      try {
        Spot spot = open.locate(target);
        if (target instanceof FileTarget.Named) {
          reach.paths.add(spot.path() + "/");
        }
        reach.inodes.add(spot.existing());
      } catch (SystemException missing) {
        // Its name is all that it can touch.
      }
    }
    return reach;
  }

  /** Whether it changes a file, or looks at one that the run has made. */
  public boolean concernsOthers() {
    return changesFiles || inodes.stream().anyMatch(inode -> inode.realPath == null);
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

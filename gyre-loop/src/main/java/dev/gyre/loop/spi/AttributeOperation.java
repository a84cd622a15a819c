package dev.gyre.loop.spi;

import static dev.gyre.loop.spi.FileTarget.path;

import dev.gyre.loop.FileStats;
import dev.gyre.loop.VolumeStats;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The operations that read or set facts about a file. */
public sealed interface AttributeOperation<T extends @Nullable Object> extends FileOperation<T> {
  /** Describes a file. */
  record Stat(FileTarget target) implements AttributeOperation<FileStats> {
    @Override
    public FileStats performOn(FileBackend files) {
      return files.stat(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.reading(target.variantOf("stat"), target);
    }
  }

  /** Describes the file system that holds a path. */
  record StatVolume(String path) implements AttributeOperation<VolumeStats> {
    @Override
    public VolumeStats performOn(FileBackend files) {
      return files.statVolume(this);
    }

    @Override
    public Footprint footprint() {
      return Footprint.reading("statfs", FileTarget.path(path));
    }
  }

  /** Tests that a file exists and allows the bits of {@code mode}: 4 read, 2 write, 1 execute. */
  record Access(String path, int mode) implements AttributeOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.access(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.reading("access", FileTarget.path(path));
    }
  }

  /** Sets the permission bits. */
  record ChangeMode(FileTarget target, int mode) implements AttributeOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.changeMode(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing(target.variantOf("chmod"), target);
    }
  }

  /** Sets the owner and the group. An id of -1 is left as it is. */
  record ChangeOwner(FileTarget target, int uid, int gid)
      implements AttributeOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.changeOwner(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing(target.variantOf("chown"), target);
    }
  }

  /** Sets the times of last access and modification. */
  record ChangeTimes(FileTarget target, Instant accessed, Instant modified)
      implements AttributeOperation<@Nullable Void> {
    @Override
    public @Nullable Void performOn(FileBackend files) {
      files.changeTimes(this);
      return null;
    }

    @Override
    public Footprint footprint() {
      return Footprint.changing(target.variantOf("utime"), target);
    }
  }
}

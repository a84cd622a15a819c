package dev.gyre.node.binding.fs;

import static dev.gyre.node.runtime.Policy.Permission.FILE_READ;
import static dev.gyre.node.runtime.Policy.Permission.FILE_WRITE;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import dev.gyre.engine.Exports;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.AttributeOperation.Access;
import dev.gyre.loop.spi.AttributeOperation.ChangeMode;
import dev.gyre.loop.spi.AttributeOperation.ChangeOwner;
import dev.gyre.loop.spi.AttributeOperation.ChangeTimes;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.AttributeOperation.StatVolume;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Truncate;
import dev.gyre.loop.spi.DirectoryOperation.MakeDirectory;
import dev.gyre.loop.spi.DirectoryOperation.MakeTempDirectory;
import dev.gyre.loop.spi.DirectoryOperation.OpenDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ReadDirectory;
import dev.gyre.loop.spi.DirectoryOperation.RemoveDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ScanDirectory;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import dev.gyre.loop.spi.NameOperation.HardLink;
import dev.gyre.loop.spi.NameOperation.ReadLink;
import dev.gyre.loop.spi.NameOperation.RealPath;
import dev.gyre.loop.spi.NameOperation.Rename;
import dev.gyre.loop.spi.NameOperation.SymbolicLink;
import dev.gyre.loop.spi.NameOperation.Unlink;
import dev.gyre.loop.spi.OpenFlags;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Turns each call of {@code fs} into one typed file operation. See {@link FileRequest}. */
public final class FilesBinding implements Binding {
  private static final List<String> OPERATIONS =
      List.of(
          "open",
          "close",
          "read",
          "readv",
          "readText",
          "write",
          "writev",
          "sync",
          "truncate",
          "stat",
          "statfs",
          "access",
          "chmod",
          "chown",
          "utimes",
          "rename",
          "link",
          "symlink",
          "unlink",
          "readlink",
          "realpath",
          "copyFile",
          "mkdir",
          "mkdtemp",
          "rmdir",
          "scandir",
          "opendir",
          "readdir");

  private final NodeInstance node;
  private final Descriptors descriptors;

  public FilesBinding(NodeInstance node) {
    this.node = node;
    this.descriptors = new Descriptors(node);
  }

  @Override
  public void define(Exports exports) {
    // One lambda and a switch, because each lambda costs start-up time.
    for (String name : OPERATIONS) {
      exports.function(name, args -> perform(name, new FileRequest(node, args), args));
    }
    exports.function("exists", this::exists);
    exports.function("encodeName", args -> FileNames.encode(args.string(0)));
    exports.function("decodeName", args -> decodeName(args.bytes(0)));
    exports.action(
        "sleep", args -> LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(args.int64(0))));
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("sleep")
        || (args.isNullish(0) && function.matches("(read|write)(v|Text)?|open|copyFile|sync"));
  }

  private @Nullable Object perform(String name, FileRequest request, Args args) {
    return switch (name) {
      case "open" -> open(request, args.int32(2), args.int32(3));
      case "close" -> descriptors.close(request);
      case "read" -> descriptors.read(request, slice(request), args.int64(5));
      case "readv" -> descriptors.read(request, buffers(request), args.int64(3));
      case "readText" -> readText(request, request.path(1, FILE_READ));
      case "write" -> descriptors.write(request, slice(request), args.int64(5));
      case "writev" -> descriptors.write(request, buffers(request), args.int64(3));
      case "sync" -> descriptors.sync(request);
      case "truncate" ->
          request.perform(new Truncate(descriptors.forChange(request, "ftruncate"), args.int64(2)));
      case "stat" -> stat(request, args.bool(2), args.bool(3), args.bool(4));
      case "statfs" -> statVolume(request, args.bool(2));
      case "access" -> request.perform(new Access(request.path(1, FILE_READ), args.int32(2)));
      case "chmod" -> request.perform(new ChangeMode(changed(request, "fchmod"), args.int32(3)));
      case "chown" ->
          request.perform(
              new ChangeOwner(changed(request, "fchown"), args.int32(3), args.int32(4)));
      case "utimes" ->
          request.perform(
              new ChangeTimes(
                  changed(request, "futime"),
                  FileValues.instant(args.number(3)),
                  FileValues.instant(args.number(4))));
      // A new name can be read and written, so the old one must allow both.
      case "rename" ->
          request.perform(
              new Rename(request.path(1, FILE_READ, FILE_WRITE), request.path(2, FILE_WRITE)));
      case "link" ->
          request.perform(
              new HardLink(request.path(1, FILE_READ, FILE_WRITE), request.path(2, FILE_WRITE)));
      case "symlink" -> symbolicLink(request, args.string(1));
      case "unlink" -> request.perform(new Unlink(request.path(1, FILE_WRITE)));
      case "readlink" -> request.perform(new ReadLink(request.path(1, FILE_READ)));
      case "realpath" -> request.perform(new RealPath(request.path(1, FILE_READ)));
      case "copyFile" ->
          request.perform(
              new CopyFile(request.path(1, FILE_READ), request.path(2, FILE_WRITE), args.int32(3)));
      case "mkdir" ->
          request.perform(new MakeDirectory(request.path(1, FILE_WRITE), args.int32(2)));
      case "mkdtemp" -> makeTempDirectory(request, request.path(1, FILE_WRITE));
      case "rmdir" -> request.perform(new RemoveDirectory(request.path(1, FILE_WRITE)));
      case "scandir" -> request.list(new ScanDirectory(request.path(1, FILE_READ)));
      case "opendir" -> openDirectory(request, request.path(1, FILE_READ));
      case "readdir" -> request.list(new ReadDirectory(descriptors.forUse(request), args.int32(2)));
      default -> throw new IllegalArgumentException(name);
    };
  }

  private @Nullable Object open(FileRequest request, int flags, int mode) {
    if (OpenFlags.writes(flags)) {
      request.path(1, FILE_WRITE);
    }
    String path = OpenFlags.reads(flags) ? request.path(1, FILE_READ) : request.path(1);
    return descriptors.open(request, new Open(path, flags, mode), path);
  }

  private @Nullable Object readText(FileRequest request, String path) {
    return request.run(() -> TextFiles.read(node, path), text -> text);
  }

  private @Nullable Object openDirectory(FileRequest request, String path) {
    return descriptors.open(request, new OpenDirectory(path), path);
  }

  private @Nullable Object stat(
      FileRequest request, boolean follow, boolean bigint, boolean orNothing) {
    if (!request.args.isString(1)) {
      return descriptors.stat(request, bigint);
    }
    return request
        .tolerating(
            error ->
                orNothing
                    && (error.code() == ErrorCode.ENOENT || error.code() == ErrorCode.ENOTDIR))
        .perform(
            new Stat(new FileTarget.Named(request.path(1, FILE_READ), follow)),
            stats -> FileValues.of(stats, bigint));
  }

  private static @Nullable Object statVolume(FileRequest request, boolean bigint) {
    return request.perform(
        new StatVolume(request.path(1, FILE_READ)), stats -> FileValues.of(stats, bigint));
  }

  /**
   * A link swapped in between a check and its operation would lead anywhere, so it takes every
   * right.
   */
  private @Nullable Object symbolicLink(FileRequest request, String content) {
    Descriptors.checkAllFiles(node);
    return request.perform(new SymbolicLink(content, request.path(2, FILE_WRITE)));
  }

  private static @Nullable Object makeTempDirectory(FileRequest request, String template) {
    int prefixLength = template.length() - FileOperation.TEMP_SUFFIX.length();
    return request.perform(new MakeTempDirectory(template.substring(0, prefixLength)));
  }

  /** The path or descriptor at index 1, and at index 2 whether to follow a link. */
  private FileTarget changed(FileRequest request, String syscall) {
    return request.args.isString(1)
        ? new FileTarget.Named(request.path(1, FILE_WRITE), request.args.bool(2))
        : FileTarget.descriptor(descriptors.forChange(request, syscall));
  }

  private boolean exists(Args args) {
    try {
      node.files().access(new Access(new FileRequest(node, args).path(0, FILE_READ), 0));
      return true;
    } catch (SystemException missing) {
      return false;
    }
  }

  private static String decodeName(ByteBuffer name) {
    return FileNames.decode(Bytes.readAll(name));
  }

  private static List<ByteBuffer> slice(FileRequest request) {
    Args args = request.args;
    ByteBuffer whole = request.buffer(args, 2);
    return List.of(whole.slice(whole.position() + args.int32(3), args.int32(4)));
  }

  private static List<ByteBuffer> buffers(FileRequest request) {
    Args array = request.args.array(2);
    List<ByteBuffer> buffers = new ArrayList<>();
    for (int i = 0; i < array.count(); i++) {
      buffers.add(request.buffer(array, i));
    }
    return buffers;
  }
}

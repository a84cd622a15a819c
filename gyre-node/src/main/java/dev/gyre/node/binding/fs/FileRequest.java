package dev.gyre.node.binding.fs;

import dev.gyre.engine.Args;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.Ledger;
import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileCall;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One call from JavaScript, whose first argument is a callback, or undefined to do the work at
 * once. Paths are read through it, so that the policy is asked and errors spell them as the program
 * did.
 */
final class FileRequest {
  private static final int ENTRY_BYTES = 96;

  final Args args;
  private final NodeInstance node;
  private final Map<String, String> spellings = new HashMap<>(4);
  private @Nullable JsFunction callback;
  private Predicate<SystemException> isHarmless = error -> false;
  private @Nullable Runnable afterwards;

  FileRequest(NodeInstance node, Args args) {
    this.node = node;
    this.args = args;
  }

  /** The path at {@code index} for the backend, if the policy grants all of {@code needed}. */
  String path(int index, Permission... needed) {
    String given = args.string(index);
    String path = node.backendPath(given);
    for (Permission permission : needed) {
      node.policy().check(permission, path);
    }
    spellings.put(path, given);
    return path;
  }

  /** The buffer at {@code index} of {@code values}, for as long as the operation takes. */
  ByteBuffer buffer(Args values, int index) {
    return args.isNullish(0) ? values.bytes(index) : values.pin(index, callback());
  }

  private JsFunction callback() {
    if (callback == null) {
      callback = args.callback(0);
    }
    return callback;
  }

  /** Lets these failures give undefined, which is much cheaper than an error. */
  FileRequest tolerating(Predicate<SystemException> harmless) {
    isHarmless = harmless;
    return this;
  }

  /** Runs {@code task} on the loop's thread when the work is over, whether or not it failed. */
  FileRequest afterwards(Runnable task) {
    afterwards = task;
    return this;
  }

  private void noteEnd() {
    if (afterwards != null) {
      afterwards.run();
    }
  }

  @Nullable Object fail(SystemException failure) {
    return run(
        () -> {
          throw failure;
        },
        nothing -> null);
  }

  /** Listings are charged for, since many large ones can wait for a busy script. */
  @Nullable Object list(FileOperation<List<DirectoryEntry>> operation) {
    Ledger ledger = node.ledger();
    if (!ledger.isLimited() || node.options().simulatedThread() != null) {
      return perform(operation, FileValues::of);
    }
    FileBackend files = node.files();
    return run(
        () -> {
          List<DirectoryEntry> entries = operation.performOn(files);
          ledger.charge((long) ENTRY_BYTES * entries.size());
          return entries;
        },
        entries -> {
          ledger.refund((long) ENTRY_BYTES * entries.size());
          return FileValues.of(entries);
        });
  }

  @Nullable Object perform(FileOperation<?> operation) {
    return run(new FileCall<>(operation, node.files()), result -> result);
  }

  <T> @Nullable Object perform(FileOperation<T> operation, Function<T, @Nullable Object> convert) {
    return run(new FileCall<>(operation, node.files()), convert);
  }

  /** {@code convert} runs on the loop's thread. */
  <T extends @Nullable Object> @Nullable Object run(
      Callable<T> work, Function<T, @Nullable Object> convert) {
    if (args.isNullish(0)) {
      return runNow(work, convert);
    }
    JsFunction done = callback();
    node.loop()
        .queueWork(
            work,
            (error, result) -> {
              noteEnd();
              if (error == null) {
                done.call(null, result == null ? null : convert.apply(result));
              } else if (error instanceof SystemException failure) {
                done.call(isHarmless.test(failure) ? null : respelled(failure), null);
              } else {
                done.call(error, null);
              }
            });
    return null;
  }

  private <T extends @Nullable Object> @Nullable Object runNow(
      Callable<T> work, Function<T, @Nullable Object> convert) {
    try {
      return convert.apply(work.call());
    } catch (SystemException failure) {
      if (isHarmless.test(failure)) {
        return null;
      }
      throw respelled(failure);
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException("A file operation failed without an error code", e);
    } finally {
      noteEnd();
    }
  }

  SystemException respelled(SystemException error) {
    return new SystemException(
        error.code(), error.syscall(), spell(error.path()), spell(error.destination()));
  }

  private @Nullable String spell(@Nullable String path) {
    return path == null ? null : FileNames.display(spellings.getOrDefault(path, path));
  }
}

package dev.gyre.node.runtime;

/** Where a program's relative paths start. Its workers share it, so it is safe from any thread. */
public interface WorkingDirectory {
  /** What {@code process.cwd()} says. */
  String name();

  /** An absolute path that leads there now. */
  String path();

  /** The path is absolute and real, unless this is the process's directory. */
  void change(String path);

  /** Whether the system starts relative paths here too. */
  boolean isOfProcess();

  /** For a program that shares its process, or whose files are simulated: only a path. */
  static WorkingDirectory named(String absolutePath) {
    return new WorkingDirectory() {
      private volatile String current = absolutePath;

      @Override
      public String name() {
        return current;
      }

      @Override
      public String path() {
        return current;
      }

      @Override
      public void change(String path) {
        current = path;
      }

      @Override
      public boolean isOfProcess() {
        return false;
      }
    };
  }
}

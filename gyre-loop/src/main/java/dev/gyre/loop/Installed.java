package dev.gyre.loop;

/** The one {@link Machinery}. It is found by name, so that this package depends on no other. */
final class Installed {
  static final Machinery MACHINERY = load();

  private Installed() {}

  private static Machinery load() {
    try {
      return Class.forName("dev.gyre.loop.control.Assembly")
          .asSubclass(Machinery.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("gyre-loop was repackaged without dev.gyre.loop.control", e);
    }
  }
}

package dev.gyre.loop;

import java.util.ServiceLoader;

/** The one {@link Machinery}, which this jar itself supplies. */
final class Installed {
  static final Machinery MACHINERY =
      ServiceLoader.load(Machinery.class, Machinery.class.getClassLoader())
          .findFirst()
          .orElseThrow(
              () -> new LinkageError("gyre-loop was repackaged without its META-INF/services"));

  private Installed() {}
}

/** Node.js's event loop. Start at {@link dev.gyre.loop.EventLoop}. */
module dev.gyre.loop {
  requires transitive org.jspecify;
  requires org.jctools.core;

  // Reached by name: the keep-alive time of a socket, and signals.
  requires jdk.net;
  requires jdk.unsupported;

  exports dev.gyre.loop;
  exports dev.gyre.loop.http;
  exports dev.gyre.loop.spi to
      dev.gyre.linux,
      dev.gyre.node,
      dev.gyre.sim,
      dev.gyre.trace;
  exports dev.gyre.loop.control to
      dev.gyre.node,
      dev.gyre.sim,
      dev.gyre.trace;
  exports dev.gyre.loop.nio to
      dev.gyre.node,
      dev.gyre.sim;
  exports dev.gyre.loop.http.parser to
      dev.gyre.node;

  uses dev.gyre.loop.spi.BackendProvider;
}

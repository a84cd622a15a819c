// A listening TCP or Unix socket of the loop.
const { StreamHandle } = require('internal/net/stream-handle');

const servers = binding('net.Server');
const streams = binding('net.Stream');

class ServerHandle {
  /** Gets `(error, streamHandle)` for each connection. */
  onconnection = (_error, client) => client?.close();
  #native;
  #path;
  #referenced = true;

  /** Listens on `{ fd }`, `{ path, mode }` or `{ address, port, ipv6Only, reusePort }`. */
  constructor({ fd, path, mode, address, port, ipv6Only, reusePort, backlog }) {
    const accepted = (error, stream, isPipe) =>
      this.onconnection(error, error ? undefined : new StreamHandle(stream, isPipe));
    this.#path = path;
    if (fd !== undefined) this.#native = servers.listenOnDescriptor(fd, backlog, accepted);
    else if (path !== undefined) this.#native = servers.listenUnix(path, mode, backlog, accepted);
    else this.#native = servers.listenTcp(address, port, ipv6Only, reusePort, backlog, accepted);
  }

  /** Returns `{ address, family, port }`, or the path of a Unix socket. */
  address() {
    return this.#path ?? servers.address(this.#native);
  }

  close(done) {
    servers.close(this.#native, done);
  }

  ref() {
    this.#referenced = true;
    streams.setReferenced(this.#native, true);
  }

  unref() {
    this.#referenced = false;
    streams.setReferenced(this.#native, false);
  }

  hasRef() {
    return this.#referenced;
  }

  get fd() {
    return servers.descriptor(this.#native);
  }
}

module.exports = { ServerHandle };

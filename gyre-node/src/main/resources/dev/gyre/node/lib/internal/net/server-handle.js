// A listening TCP or Unix socket of the loop.
const servers = binding('net.Server');
const streams = binding('net.Stream');

class ServerHandle {
  /** Gets `(error, streamHandle)` for each connection. */
  onconnection = (_error, client) => client?.close();
  #native;
  #address;
  #referenced = true;
  #closed = false;

  /** Listens on `{ fd }`, `{ path, mode }` or `{ address, port, ipv6Only, reusePort }`. */
  constructor({ fd, path, mode, address, port, ipv6Only, reusePort, backlog }) {
    const accepted = (stream, isPipe) => this.#accepted(stream, isPipe);
    if (fd !== undefined) this.#native = servers.listenOnDescriptor(fd, backlog, accepted);
    else if (path !== undefined) this.#native = servers.listenUnix(path, mode, backlog, accepted);
    else this.#native = servers.listenTcp(address, port, ipv6Only, reusePort, backlog, accepted);
    this.#address = path ?? servers.address(this.#native);
  }

  #accepted(stream, isPipe) {
    const { StreamHandle } = require('internal/net/stream-handle');
    const client = new StreamHandle(stream, isPipe);
    client.isIPv6 = this.#address.family === 'IPv6';
    this.onconnection(undefined, client);
  }

  /** Returns `{ address, family, port }`, or the path of a Unix socket. */
  address() {
    return typeof this.#address === 'string' ? this.#address : { ...this.#address };
  }

  close(done) {
    if (!this.#closed) servers.ceasing(this.#native);
    this.#closed = true;
    streams.close(this.#native, done);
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
    return streams.descriptor(this.#native);
  }
}

module.exports = { ServerHandle };

// A socket that was sent to another process still counts as a connection of its server. The messages are Node's.
const { codedError } = require('internal/errors');

const COUNT = { question: 'NODE_SOCKET_GET_COUNT', answer: 'NODE_SOCKET_COUNT' };
const CLOSING = { question: 'NODE_SOCKET_NOTIFY_CLOSE', answer: 'NODE_SOCKET_ALL_CLOSED' };

const ignore = () => {};

const keys = new WeakMap();
let keyCount = 0;

/** What both processes call a server. */
function keyOf(server) {
  if (!keys.has(server)) keys.set(server, `server ${++keyCount}`);
  return keys.get(server);
}

/** A process that holds sockets of one server, as that server sees it. */
class Borrower {
  #key;

  constructor(peer, key) {
    this.peer = peer;
    this.#key = key;
  }

  countSockets(callback) {
    this.#ask(COUNT, (error, reply) => callback(error, reply?.count));
  }

  /** Also calls back if the process can no longer tell. */
  whenAllClosed(callback) {
    this.#ask(CLOSING, callback);
  }

  #ask({ question, answer }, callback) {
    const { peer } = this;
    const finish = (error, reply) => {
      peer.off('internalMessage', onMessage).off('disconnect', onGone);
      callback(error, reply);
    };
    const onMessage = (reply) => reply.cmd === answer && reply.key === this.#key && finish(null, reply);
    const onGone = () =>
      finish(codedError(Error, 'ERR_CHILD_CLOSED_BEFORE_REPLY', 'Child closed before reply received'));
    if (!peer.connected) return process.nextTick(onGone);
    peer.on('internalMessage', onMessage).on('disconnect', onGone);
    peer.send({ cmd: question, key: this.#key }, ignore);
  }
}

function borrowerOf(server, peer) {
  let borrower = server._workers.find((known) => known.peer === peer);
  if (borrower === undefined) {
    borrower = new Borrower(peer, keyOf(server));
    server._workers.push(borrower);
    peer.once('exit', () => server._workers.splice(server._workers.indexOf(borrower), 1));
  }
  return borrower;
}

/** The open sockets that came from one server of another process. */
class Borrowed {
  #peer;
  #key;
  #open = 0;
  #isAwaited = false;

  constructor(peer, key) {
    this.#peer = peer;
    this.#key = key;
    peer.on('internalMessage', (message) => message.key === key && this.#heard(message.cmd));
  }

  add(socket) {
    this.#open++;
    socket.once('close', () => {
      this.#open--;
      this.#reportIfAllClosed();
    });
  }

  #heard(question) {
    if (question === COUNT.question) this.#peer.send({ cmd: COUNT.answer, key: this.#key, count: this.#open }, ignore);
    this.#isAwaited ||= question === CLOSING.question;
    this.#reportIfAllClosed();
  }

  #reportIfAllClosed() {
    if (!this.#isAwaited || this.#open > 0) return;
    this.#isAwaited = false;
    this.#peer.send({ cmd: CLOSING.answer, key: this.#key }, ignore);
  }
}

const borrowedByPeer = new WeakMap();

function noteBorrowed(peer, key, socket) {
  if (!borrowedByPeer.has(peer)) borrowedByPeer.set(peer, new Map());
  const byKey = borrowedByPeer.get(peer);
  if (!byKey.has(key)) byKey.set(key, new Borrowed(peer, key));
  byKey.get(key).add(socket);
}

module.exports = { borrowerOf, keyOf, noteBorrowed };

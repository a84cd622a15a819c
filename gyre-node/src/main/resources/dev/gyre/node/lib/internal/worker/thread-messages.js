// postMessageToThread(). Each thread has an inbox that any other may write to, and answers on a port that comes along.
const { codedError } = require('internal/errors');
const { Endpoint } = require('internal/messaging/endpoint');
const { pack } = require('internal/serialization/parcel');
const thread = require('internal/worker/thread');

const native = binding('worker.Ports');

const FAILURES = {
  SAME_THREAD: 'Cannot sent a message to the same thread',
  FAILED: 'Cannot find the destination thread or listener',
  ERRORED: 'The destination thread threw an error while processing the message',
  TIMEOUT: 'Sending a message to another thread timed out',
};

const failure = (kind) => codedError(Error, `ERR_WORKER_MESSAGING_${kind}`, FAILURES[kind]);

function answer({ value, source, replyPort }) {
  let outcome;
  try {
    outcome = process.emit('workerMessage', value, source) ? null : 'FAILED';
  } catch {
    outcome = 'ERRORED';
  }
  replyPort.postMessage(outcome);
  replyPort.close();
}

let inbox;

function listen() {
  inbox ??= new Endpoint(native.inboxOfThread(thread.threadId), (type, data) => type === 'message' && answer(data));
  inbox.setReceiving(true);
}

async function postMessageToThread(threadId, value, ...rest) {
  const [transferList = [], timeout] = typeof rest[0] === 'number' ? [undefined, rest[0]] : rest;
  if (timeout !== undefined) require('internal/validators').validateNumber(timeout, 'timeout', 0);
  if (threadId === thread.threadId) throw failure('SAME_THREAD');
  const { port1, port2: replyPort } = new (require('internal/messaging').MessageChannel)();
  const { bytes, attachments } = pack({ value, source: thread.threadId, replyPort }, [...transferList, replyPort]);
  native.postToThread(Number.isInteger(threadId) && threadId < 2 ** 31 ? threadId : -1, bytes, attachments);
  const outcome = await new Promise((resolve) => {
    port1.once('message', resolve).once('close', () => resolve('FAILED'));
    if (timeout !== undefined) require('timers').setTimeout(resolve, timeout, 'TIMEOUT').unref();
  });
  port1.close();
  if (outcome !== null) throw failure(outcome);
}

module.exports = { listen, postMessageToThread };

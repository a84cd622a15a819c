// One end of a channel on this loop, in values rather than bytes. MessagePort and BroadcastChannel are shapes over it.
const { pack, unpack } = require('internal/serialization/parcel');

const native = binding('worker.Ports');

const afterListener = binding('Profile').drainsBetweenListeners ? binding('Scheduling').runMicrotasks : undefined;

class Endpoint {
  /** False once it is closing, or has been sent away. */
  isOpen = true;
  /** True until its close phase. */
  isActive = true;
  #port;

  /** `deliver(type, data, ports)` hears of each 'message' and 'messageerror', and then of the 'close'. */
  constructor(inbox, deliver) {
    const onParcel = (parcel) => {
      let message;
      try {
        message = unpack(parcel);
      } catch (error) {
        deliver('messageerror', error, []);
        return;
      }
      deliver('message', message.data, message.ports);
    };
    const onClosed = () => {
      this.isOpen = this.isActive = false;
      deliver('close', undefined, []);
    };
    this.#port = native.open(inbox, onParcel, onClosed);
  }

  post(value, transferList) {
    const { bytes, attachments } = pack(value, transferList);
    if (native.post(this.#port, bytes, attachments) === 'TARGET_INSIDE') {
      process.emitWarning('The target port was posted to itself, and the communication channel was lost');
    }
  }

  /** The next message as `{ message }`, without waiting for the loop. */
  receive() {
    const parcel = native.receive(this.#port);
    return parcel && { message: unpack(parcel).data };
  }

  /** Delivers now what has arrived, as when the other thread has ended. */
  flush() {
    while (native.deliverNext(this.#port));
  }

  setReceiving(receiving) {
    native.setReceiving(this.#port, receiving);
  }

  setReferenced(referenced) {
    native.setReferenced(this.#port, referenced);
  }

  hasRef() {
    return this.isActive && native.hasRef(this.#port);
  }

  close() {
    this.isOpen = false;
    native.close(this.#port);
  }

  /** Leaves this loop with the channel still open, and gives the handle by which to open it elsewhere. */
  release() {
    this.isOpen = false;
    return native.release(this.#port);
  }
}

module.exports = { Endpoint, afterListener };

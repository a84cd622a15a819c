const { missingArgs } = require('internal/errors');
const { Event } = require('internal/event-target');
const { transferables } = require('internal/serialization/marks');
const { asWebInterface } = require('internal/web-interface');

const show = (value) => require('util').inspect(value);

function checkedPort(value, name) {
  if (transferables.has(value)) return value;
  throw new TypeError(
    `MessageEvent constructor: Expected eventInitDict.${name} ("${show(value)}") to be an instance of MessagePort.`,
  );
}

function checkedPorts(ports) {
  if (typeof ports?.[Symbol.iterator] !== 'function') {
    throw new TypeError(`MessageEvent constructor: eventInitDict.ports (${show(ports)}) is not iterable.`);
  }
  return Object.freeze(Array.from(ports, (port, index) => checkedPort(port, `ports[${index}]`)));
}

let setData;

class MessageEvent extends Event {
  #data;
  #origin;
  #lastEventId;
  #source;
  #ports;

  static {
    setData = (event, data) => (event.#data = data);
  }

  constructor(type, init = undefined) {
    if (arguments.length === 0) throw missingArgs('type');
    super(type, init ?? undefined);
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = init ?? {};
    this.#data = data;
    this.#origin = `${origin}`;
    this.#lastEventId = `${lastEventId}`;
    this.#source = source === null ? null : checkedPort(source, 'source');
    this.#ports = checkedPorts(ports);
  }

  get data() {
    return this.#data;
  }

  get origin() {
    return this.#origin;
  }

  get lastEventId() {
    return this.#lastEventId;
  }

  get source() {
    return this.#source;
  }

  get ports() {
    return this.#ports;
  }
}
asWebInterface(MessageEvent);

/** Unlike the constructor, it leaves undefined data undefined. */
function eventOfMessage(type, data, ports) {
  const event = new MessageEvent(type, { ports });
  setData(event, data);
  return event;
}

module.exports = { MessageEvent, eventOfMessage };

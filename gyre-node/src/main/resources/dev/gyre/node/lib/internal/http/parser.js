// The HTTPParser of `_http_common`, which mocking packages drive themselves: Java's events, replayed as callbacks.
const { maxHeaderSize: defaultMaxHeaderSize } = require('internal/http/settings');

const { create, finish, methods, parse } = binding('http.Parser');

// The tags of ParserEvents.
const BEGIN = 0;
const HEAD = 1;
const BODY = 2;
const END = 3;
const UNDECIDED = 4;

const slots = { kOnMessageBegin: 0, kOnHeaders: 1, kOnHeadersComplete: 2, kOnBody: 3, kOnMessageComplete: 4 };
const { kOnMessageBegin, kOnHeaders, kOnHeadersComplete, kOnBody, kOnMessageComplete } = slots;

/** What the callback for a head may return. */
const verdicts = { READ_BODY: 0, NO_BODY: 1, LEAVE_HTTP: 2 };

function parseError(code, reason, bytesParsed) {
  return Object.assign(new Error('Parse Error'), { bytesParsed, code, reason });
}

class HTTPParser {
  static REQUEST = 1;
  static RESPONSE = 2;
  static kLenientNone = 0;
  static kLenientAll = 1023;

  #native = null;
  /** Changes whenever `#native` does. */
  #generation = 0;
  #readsRequests = false;
  #verdict = verdicts.READ_BODY;
  #interrupted = false;

  initialize(type, _resource, maxHeaderSize, lenient) {
    this.#readsRequests = type === HTTPParser.REQUEST;
    this.#native = create(this.#readsRequests, lenient, Math.min(maxHeaderSize || defaultMaxHeaderSize, 2 ** 31 - 1));
    this.#generation++;
    this.#interrupted = false;
  }

  /** Returns how many bytes were HTTP, or an error. */
  execute(chunk) {
    // What a throwing callback cut off is lost, so what follows it cannot be trusted.
    if (this.#interrupted) return parseError('HPE_JS_EXCEPTION', 'JS Exception', 0);
    return this.#native === null ? 0 : this.#replay(parse(this.#native, chunk, 0, false), chunk);
  }

  /** The peer has ended. Returns an error if that was within a message. */
  finish() {
    if (this.#native === null || this.#interrupted) return undefined;
    return this.#replay(finish(this.#native), '') || undefined;
  }

  close() {
    this.#native = null;
    this.#generation++;
  }

  free() {
    this.close();
  }

  #replay(events, chunk) {
    const generation = this.#generation;
    let next = 0;
    try {
      // A callback may free this parser, and even start it on another connection.
      while (next < events.length && this.#generation === generation) {
        switch (events[next++]) {
          case BEGIN:
            this[kOnMessageBegin]?.();
            break;
          case HEAD:
            this.#verdict = this.#announceHead(events, next);
            next += 7;
            break;
          case BODY:
            this[kOnBody]?.(chunk.subarray(events[next], events[next + 1]));
            next += 2;
            break;
          case END:
            if (events[next].length > 0) this[kOnHeaders]?.(events[next], '');
            this[kOnMessageComplete]?.();
            next += 1;
            break;
          case UNDECIDED:
            if (this.#verdict === verdicts.LEAVE_HTTP) {
              this[kOnMessageComplete]?.();
              return events[next];
            }
            events = parse(this.#native, chunk, events[next], this.#verdict === verdicts.NO_BODY);
            next = 0;
            break;
          default:
            return parseError(events[next], events[next + 1], events[next + 2]);
        }
      }
      return chunk.length;
    } catch (error) {
      if (this.#generation === generation) this.#interrupted = true;
      throw error;
    }
  }

  #announceHead(events, at) {
    const code = events[at + 3];
    const text = events[at + 4];
    const request = this.#readsRequests;
    return this[kOnHeadersComplete]?.(
      events[at],
      events[at + 1],
      events[at + 2],
      request ? code : undefined,
      request ? text : undefined,
      request ? undefined : code,
      request ? undefined : text,
      events[at + 5],
      events[at + 6],
    );
  }
}
Object.assign(HTTPParser, slots);

module.exports = { HTTPParser, methods, slots, verdicts };

// A forked child's end of the channel to its parent.
const { Channel } = require('internal/child-process/channel');
const { StreamHandle } = require('internal/net/stream-handle');

const EVENTS = ['message', 'disconnect'];

exports.connect = () => {
  const { NODE_CHANNEL_FD: fd, NODE_CHANNEL_SERIALIZATION_MODE: serialization } = process.env;
  // The children of this process have no such channel.
  delete process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_SERIALIZATION_MODE;
  const pipe = StreamHandle.fromDescriptor(Number(fd));

  // It keeps the process alive only while somebody listens, unless the program has said otherwise.
  let listeners = 0;
  let chosen;
  const update = () => ((chosen ?? listeners > 0) ? pipe.ref() : pipe.unref());
  const choose = (referenced) => () => {
    chosen = referenced;
    update();
  };
  const count = (change) => (event) => {
    if (EVENTS.includes(event)) listeners += change;
    update();
  };
  process.on('newListener', count(1));
  process.on('removeListener', count(-1));
  update();
  new Channel(process, pipe, serialization).open({ ref: choose(true), unref: choose(false) });
};

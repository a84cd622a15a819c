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
  new Channel(process, pipe, serialization).open();

  // It keeps the process alive only while somebody listens.
  const { channel } = process;
  pipe.unref();
  process.on('newListener', (event) => EVENTS.includes(event) && channel.refCounted());
  process.on('removeListener', (event) => EVENTS.includes(event) && channel.unrefCounted());
};

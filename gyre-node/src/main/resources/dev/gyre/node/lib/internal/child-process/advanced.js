// The 'advanced' serialization, in which Node marks each host object as a view or as plain data.
const { StandaloneReader, StandaloneWriter, serialize } = require('internal/serialization/standalone');

const VIEW = 0;

class MessageWriter extends StandaloneWriter {
  view(view) {
    this.varint(VIEW);
    super.view(view);
  }
}

class MessageReader extends StandaloneReader {
  hostObject() {
    return this.varint() === VIEW ? super.hostObject() : this.value();
  }
}

exports.write = (message) => serialize(message, new MessageWriter());
exports.read = (bytes) => new MessageReader(bytes).header().foreignValue();

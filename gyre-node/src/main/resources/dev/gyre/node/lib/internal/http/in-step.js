// A server that says more than it was asked leaves a connection on which no answer can be matched to its request.
// Bytes are counted, since packages expect an idle socket to have no listener for 'data'.
const kAnsweredAt = Symbol('kAnsweredAt');

/** The response ends with what has been taken from the socket so far. */
function markAnswered(socket) {
  if (socket.bytesRead !== undefined) socket[kAnsweredAt] = socket.bytesRead - socket.readableLength;
}

const isInStep = (socket) => socket[kAnsweredAt] === undefined || socket[kAnsweredAt] === socket.bytesRead;

module.exports = { isInStep, markAnswered };

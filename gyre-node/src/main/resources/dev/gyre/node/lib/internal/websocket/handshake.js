// The HTTP request that opens a WebSocket (RFC 6455, section 4).
const { createHash, randomBytes } = require('crypto');
const { newAgent } = require('internal/fetch/agents');
const { toHeaderList } = require('internal/fetch/headers');

const ACCEPT_SUFFIX = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';

function complaintAbout({ headers }, key, protocols) {
  const protocol = headers['sec-websocket-protocol'];
  if (headers.upgrade.toLowerCase() !== 'websocket') return 'Server did not set Upgrade header to "websocket".';
  if (
    headers['sec-websocket-accept'] !==
    createHash('sha1')
      .update(key + ACCEPT_SUFFIX)
      .digest('base64')
  ) {
    return 'Incorrect hash received in Sec-WebSocket-Accept header.';
  }
  if (headers['sec-websocket-extensions']) return 'Server chose an extension that was not offered.';
  if (protocol === undefined ? protocols.length > 0 : !protocols.includes(protocol)) {
    return 'Protocol was not set in the opening handshake.';
  }
  return null;
}

/** Calls `onOpen(socket, head, protocol)`, or `onFailure(error)`. Returns the request, whose destroy() gives up. */
function shakeHands(url, protocols, headers, onOpen, onFailure) {
  const key = randomBytes(16).toString('base64');
  const scheme = url.protocol === 'wss:' ? 'https' : 'http';
  const request = require(scheme).get(url.href.replace(/^ws/, 'http'), {
    agent: newAgent(`${scheme}:`),
    headers: {
      'user-agent': 'node',
      ...Object.fromEntries(toHeaderList(headers).pairs()),
      connection: 'upgrade',
      upgrade: 'websocket',
      'sec-websocket-key': key,
      'sec-websocket-version': '13',
      ...(protocols.length > 0 && { 'sec-websocket-protocol': protocols.join(', ') }),
    },
  });
  request.on('error', onFailure);
  request.on('response', () => request.destroy(new Error('Received network error or non-101 status code.')));
  request.on('upgrade', (response, socket, head) => {
    const complaint = complaintAbout(response, key, protocols);
    if (complaint === null) return onOpen(socket, head, response.headers['sec-websocket-protocol'] ?? '');
    socket.destroy();
    onFailure(new Error(complaint));
  });
  return request;
}

module.exports = { shakeHands };

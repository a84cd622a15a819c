// Tells debug logs, diagnostics channels and performance observers what HTTP does.
const { channel } = require('diagnostics_channel');

const channels = {
  requestCreated: channel('http.client.request.created'),
  requestStarted: channel('http.client.request.start'),
  requestFailed: channel('http.client.request.error'),
  responseReceived: channel('http.client.response.finish'),
  requestReceived: channel('http.server.request.start'),
  responseCreated: channel('http.server.response.created'),
  responseFinished: channel('http.server.response.finish'),
};

const debug = process.env.NODE_DEBUG ? require('util').debuglog('http') : () => {};

module.exports = { channels, debug };

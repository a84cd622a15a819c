// A legacy name for part of node:http.
const { Agent, globalAgent } = require('http');

module.exports = { Agent, globalAgent };

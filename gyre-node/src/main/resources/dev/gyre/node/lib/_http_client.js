// A legacy name for part of node:http.
module.exports = { ClientRequest: require('http').ClientRequest };

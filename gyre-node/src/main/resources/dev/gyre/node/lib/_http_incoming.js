// A legacy name for part of node:http.
module.exports = { ...require('internal/http/incoming') };

module.exports = require('internal/unsupported').unsupported('wasi', 'WASI');

module.exports = require(process.platform === 'win32' ? 'path/win32' : 'path/posix');

const { dlopen, errno, priority, signals } = require('internal/os-constants');

const files = require('internal/fs/constants');
const crypto = require('internal/crypto/constants');

module.exports = Object.freeze({ ...dlopen, ...errno, ...priority, ...signals, ...files, ...crypto });

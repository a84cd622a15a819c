const { dlopen, errno, priority, signals } = require('internal/os-constants');

module.exports = Object.freeze({ ...dlopen, ...errno, ...priority, ...signals, ...require('fs').constants });

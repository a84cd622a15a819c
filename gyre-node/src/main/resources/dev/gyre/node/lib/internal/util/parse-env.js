const { validateString } = require('internal/validators');

function parseEnv(content) {
  validateString(content, 'content');
  return binding('Process').parseEnv(content);
}

module.exports = { parseEnv };

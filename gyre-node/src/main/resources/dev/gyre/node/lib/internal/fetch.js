// The globals of the Fetch standard. Programs test for `fetch` far more often than they call it, so this loads nothing.
const { lazyProperties } = require('internal/lazy');

exports.fetch = function fetch(input, init = undefined) {
  return require('internal/fetch/client').fetch(input, init);
};

lazyProperties(exports, {
  FormData: () => require('internal/fetch/form-data').FormData,
  Headers: () => require('internal/fetch/headers').Headers,
  Request: () => require('internal/fetch/request').Request,
  Response: () => require('internal/fetch/response').Response,
});

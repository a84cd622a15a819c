const { lazyProperties } = require('internal/lazy');

const members = {};
function from(id, names) {
  for (const name of names) members[name] = () => require(id)[name];
}

from('internal/url/legacy', ['Url', 'parse', 'resolve', 'resolveObject', 'format']);
from('internal/url/url', ['URL']);
from('internal/url/search-params', ['URLSearchParams']);
from('internal/url/conversions', [
  'domainToASCII',
  'domainToUnicode',
  'pathToFileURL',
  'fileURLToPath',
  'fileURLToPathBuffer',
  'urlToHttpOptions',
]);

lazyProperties(exports, members);

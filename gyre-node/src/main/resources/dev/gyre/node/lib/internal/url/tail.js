// The path, query and fragment of a URL, which can be megabytes long. whatwg-url takes them a character at a time.
const DOTS = /^(?:\.|%2e)(\.|%2e)?$/i;
const DRIVE = /^[a-z][:|]$/i;

const encoder = (unsafe) => (text) => text.replace(unsafe, encodeURIComponent);
const encodeOpaquePath = encoder(/[^ -~]+/g);
const encodePath = encoder(/[^!$-;=@-\]_a-z|~]+/g);
const encodeFragment = encoder(/[^!#-;=?-_a-~]+/g);
const encodePlainQuery = encoder(/[^!$-;=?-~]+/g);

function encodeQuery(text, isSpecial) {
  const encoded = encodePlainQuery(text);
  return isSpecial ? encoded.replaceAll("'", '%27') : encoded;
}

/** `text` is what follows a slash. */
function appendSegments({ scheme, path }, text, isSpecial) {
  const segments = encodePath(isSpecial ? text.replaceAll('\\', '/') : text).split('/');
  const isFile = scheme === 'file';
  segments.forEach((segment, index) => {
    const dots = segment.length > 6 ? null : DOTS.exec(segment);
    if (dots === null) {
      path.push(isFile && path.length === 0 && DRIVE.test(segment) ? `${segment[0]}:` : segment);
      return;
    }
    if (dots[1] && !(isFile && path.length === 1 && DRIVE.test(path[0]))) path.pop();
    if (index === segments.length - 1) path.push('');
  });
}

module.exports = { appendSegments, encodeFragment, encodeOpaquePath, encodeQuery };

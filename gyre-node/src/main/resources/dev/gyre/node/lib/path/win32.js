const { checkString, collapse, route, extensionOf, withoutSuffix, parsed, flavour } = require('internal/path/common');

const SEPARATOR = /[\\/]/;
const DRIVE = /^[a-z]:/i;
const SHARE = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)/;
const RESERVED_DEVICE = /^(?:CON|PRN|AUX|NUL|(?:COM|LPT)[1-9\xb9\xb2\xb3]):/i;

const isSeparator = (character) => character === '\\' || character === '/';
const sameName = (a, b) => a.toLowerCase() === b.toLowerCase();

/** Splits a path into its device (a drive, a share or a namespace such as `\\?`) and the rest. */
function splitDevice(path) {
  const share = SHARE.exec(path);
  if (share) {
    const [whole, server, name] = share;
    if (server === '.' || server === '?') return { device: `\\\\${server}`, absolute: true, rest: path.slice(4) };
    return { device: `\\\\${server}\\${name}`, absolute: true, rest: path.slice(whole.length) };
  }
  const device = DRIVE.test(path) ? path.slice(0, 2) : '';
  return { device, absolute: isSeparator(path[device.length]), rest: path.slice(device.length) };
}

/** The length of the device together with the separator after it. */
function rootLength(path) {
  const device = (SHARE.exec(path) ?? DRIVE.exec(path))?.[0].length ?? 0;
  return isSeparator(path[device]) ? device + 1 : device;
}

/** Where the last segment starts and ends, looking no further back than `floor`. */
function lastSegmentBounds(path, floor) {
  let end = path.length;
  while (end > floor && isSeparator(path[end - 1])) end--;
  let start = end;
  while (start > floor && !isSeparator(path[start - 1])) start--;
  return [start, end];
}

const lastSegment = (path) => path.slice(...lastSegmentBounds(path, DRIVE.test(path) ? 2 : 0));

/** Windows keeps a working directory for each drive, in variables named like `=C:`. */
function workingDirectoryOn(device) {
  if (device === '') return process.cwd();
  const directory = process.env[`=${device}`] || process.cwd();
  return directory[2] === '\\' && !sameName(directory.slice(0, 2), device) ? `${device}\\` : directory;
}

function resolve(...paths) {
  let device = '';
  let absolute = false;
  let tail = '';
  for (let i = paths.length - 1; i >= -1 && !(absolute && device); i--) {
    const path = i >= 0 ? paths[i] : workingDirectoryOn(device);
    checkString(path, `paths[${i}]`);
    const part = splitDevice(path);
    if (path === '' || (part.device && device && !sameName(part.device, device))) continue;
    device ||= part.device;
    if (!absolute) {
      tail = `${part.rest}\\${tail}`;
      absolute = part.absolute;
    }
  }
  return `${device}${absolute ? '\\' : ''}${collapse(tail.split(SEPARATOR), absolute).join('\\')}` || '.';
}

function normalize(path) {
  checkString(path);
  const reserved = RESERVED_DEVICE.exec(path)?.[0];
  const { device, absolute, rest } = reserved
    ? { device: reserved, absolute: false, rest: path.slice(reserved.length) }
    : splitDevice(path);
  const namespacedDevice = /^\\\\[.?]$/.test(device) ? RESERVED_DEVICE.exec(rest)?.[0] : undefined;
  const root = namespacedDevice ? `\\\\?\\${namespacedDevice}\\` : `${device}${absolute ? '\\' : ''}`;

  let tail = collapse(rest.slice(namespacedDevice?.length).split(SEPARATOR), absolute).join('\\');
  if (tail === '' && !absolute) tail = '.';
  if (tail !== '' && isSeparator(path.at(-1))) tail += '\\';
  // A relative path must not come out as something that Windows reads as a drive or a device.
  const misleading = reserved || (root === '' && (DRIVE.test(tail) || /:(?:[\\/]|$)/.test(path)));
  return `${misleading ? '.\\' : ''}${root}${tail}`;
}

function isAbsolute(path) {
  checkString(path);
  return splitDevice(path).absolute;
}

function join(...paths) {
  for (const path of paths) checkString(path);
  const parts = paths.filter((path) => path !== '');
  let joined = parts.join('\\');
  // Only a first part that names a server makes a share.
  if (!/^[\\/]{2}[^\\/]/.test(parts[0] ?? '')) joined = joined.replace(/^[\\/]{2,}/, '\\');
  if (joined.split('\\').some((segment) => RESERVED_DEVICE.test(segment))) return joined.replaceAll('/', '\\');
  return normalize(joined);
}

function relative(from, to) {
  checkString(from, 'from');
  checkString(to, 'to');
  const target = resolve(to);
  const [start, end] = [resolve(from), target].map((path) => path.split('\\').filter(Boolean));
  const apart = start.length > 0 && end.length > 0 && !sameName(start[0], end[0]);
  return apart ? target : route(start, end, sameName).join('\\');
}

function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}

function parse(path) {
  checkString(path);
  const root = path.slice(0, rootLength(path));
  const [start, end] = lastSegmentBounds(path, root.length);
  return parsed(root, start > root.length ? path.slice(0, start - 1) : root, path.slice(start, end));
}

function dirname(path) {
  return parse(path).dir || '.';
}

function basename(path, suffix) {
  if (suffix !== undefined) checkString(suffix, 'suffix');
  checkString(path);
  return withoutSuffix(path, lastSegment(path), suffix);
}

function extname(path) {
  checkString(path);
  return extensionOf(lastSegment(path));
}

module.exports = flavour({
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname,
  basename,
  extname,
  parse,
  sep: '\\',
  delimiter: ';',
});

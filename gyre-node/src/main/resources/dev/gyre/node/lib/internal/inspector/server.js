// Where the inspector listens, and how it describes the program.
const flags = require('internal/flags');
const { nativeFor, shareConsole } = require('internal/inspector/access');

const ADDRESS = /^(?:(?<port>\d+)|(?:\[(?<ipv6>.+)\]|(?<name>[^:]*))(?::(?<afterHost>\d+))?)$/;
const WITH_ADDRESS = ['--inspect', '--inspect-wait', '--inspect-brk', '--inspect-port'];

let lastHost = '127.0.0.1';

/** Takes [HOST:]PORT or HOST from each flag. Returns why not, if one is wrong. */
function readFlags() {
  for (const flag of WITH_ADDRESS) {
    for (const text of flags.values(flag)) {
      const parts = ADDRESS.exec(text)?.groups;
      const port = Number(parts?.port ?? parts?.afterHost ?? process.debugPort);
      if (!parts || (port !== 0 && port < 1024) || port > 65535) {
        return `${flag} takes [HOST:]PORT, with a port that is 0 or in range 1024 to 65535, not ${text}`;
      }
      lastHost = parts.ipv6 || parts.name || lastHost;
      process.debugPort = port;
    }
  }
  return undefined;
}

function describeProgram() {
  const file = flags.has('--eval') || flags.has('--print') ? undefined : process.argv[1];
  const path = file === undefined ? '' : require('path').resolve(file);
  const url = require('internal/modules/file-urls').toFileUrl(path);
  return { description: 'Gyre', title: file ?? `gyre[${process.pid}]`, type: 'node', url };
}

/** As in Node, a program goes on without an inspector that cannot listen. Returns whether it does. */
function listen({ host = lastHost, port = process.debugPort }) {
  const version = { Browser: `node.js/${process.version}`, 'Protocol-Version': '1.1' };
  try {
    const pages = [describeProgram(), version].map((page) => JSON.stringify(page));
    process.debugPort = nativeFor('inspector.open').open(host.replace(/^\[(.*)\]$/, '$1'), port, ...pages);
  } catch (error) {
    if (error.errno === undefined) throw error;
    const reason = require('util').getSystemErrorMessage(error.errno);
    binding('Process').write(2, `Starting inspector on ${host}:${port} failed: ${reason}\n`);
    return false;
  }
  lastHost = host;
  shareConsole();
  return true;
}

module.exports = { listen, readFlags };

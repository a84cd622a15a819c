// process.report: the parts of Node's diagnostic report that mean something on a JVM.

const fs = require('fs');
const os = require('os');
const { validateObject, validateString } = require('internal/validators');

let reportsWritten = 0;

function sharedObjects() {
  const maps = fs.existsSync('/proc/self/maps') ? fs.readFileSync('/proc/self/maps', 'utf8') : '';
  return [...new Set(maps.match(/\/.*\.so(\.[\d.]+)?$/gm))];
}

function getReport(error = new Error('JavaScript Callstack')) {
  validateObject(error, 'err');
  const [message, ...stack] = String(error.stack).split('\n');
  const { heapTotal, heapUsed, rss } = process.memoryUsage();
  const { user, system } = process.cpuUsage();
  return {
    header: {
      event: 'JavaScript API',
      trigger: 'GetReport',
      dumpEventTime: new Date().toISOString(),
      processId: process.pid,
      cwd: process.cwd(),
      commandLine: [process.argv0, ...process.execArgv, ...process.argv.slice(1)],
      nodejsVersion: process.version,
      glibcVersionRuntime: binding('os.System').glibcVersion(),
      arch: process.arch,
      platform: process.platform,
      componentVersions: { ...process.versions },
      release: { ...process.release },
      osName: os.type(),
      osRelease: os.release(),
      osVersion: os.version(),
      osMachine: os.machine(),
      host: os.hostname(),
    },
    javascriptStack: { message, stack: stack.map((frame) => frame.trim()) },
    javascriptHeap: { totalMemory: heapTotal, usedMemory: heapUsed },
    resourceUsage: { rss, userCpuSeconds: user / 1e6, kernelCpuSeconds: system / 1e6 },
    ...(report.excludeEnv ? {} : { environmentVariables: { ...process.env } }),
    sharedObjects: sharedObjects(),
  };
}

function usualName() {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '.');
  return `report.${time}.${process.pid}.0.${String(++reportsWritten).padStart(3, '0')}.json`;
}

function writeReport(file, error) {
  if (typeof file === 'object' && file !== null) return writeReport(undefined, file);
  if (file !== undefined) validateString(file, 'file');
  const name = file || report.filename || usualName();
  const text = JSON.stringify(getReport(error), null, report.compact ? 0 : 2);
  fs.writeFileSync(require('path').resolve(report.directory, name), `${text}\n`);
  return name;
}

const report = { getReport, writeReport, compact: false, directory: '', filename: '', excludeEnv: false };

for (const trigger of ['reportOnFatalError', 'reportOnSignal', 'reportOnUncaughtException']) {
  Object.defineProperty(report, trigger, {
    enumerable: true,
    get: () => false,
    set(wanted) {
      if (wanted) throw require('internal/errors').notSupported(`process.report.${trigger}`);
    },
  });
}

exports.report = report;

const os = require('node:os');

console.log(os.totalmem() >= os.freemem(), os.cpus().length >= 1, os.loadavg().length, os.uptime() > 0);
console.log(Object.keys(os.cpus()[0]), Object.keys(os.cpus()[0].times), Object.keys(os.userInfo()));
console.log(Object.values(os.networkInterfaces()).flat().find(({ address }) => address === '127.0.0.1'));
console.log(os.constants.signals.SIGTERM, os.constants.errno.ENOENT, `${os.hostname}` === os.hostname());

Object.assign(process.env, { TMPDIR: '/some where/', HOME: '/home/某人' });
console.log(os.tmpdir(), os.homedir());

const channels = require('node:diagnostics_channel');
const dgram = require('node:dgram');
const net = require('node:net');
const { PerformanceObserver } = require('node:perf_hooks');

const listen = ['asyncStart', 'asyncEnd', 'error'].map((event) => `tracing:net.server.listen:${event}`);
for (const name of ['net.client.socket', 'net.server.socket', 'udp.socket', ...listen]) {
  channels.subscribe(name, (message) => console.log(name, Object.keys(message)));
}
const entries = [];
const observer = new PerformanceObserver((list) => entries.push(...list.getEntries()));
observer.observe({ entryTypes: ['net', 'dns'] });

dgram.createSocket('udp4').close();
const server = net.createServer((peer) => peer.end());
server.listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  net.createServer().listen(port, '127.0.0.1').on('error', () => {
    net.connect({ port, host: 'localhost', family: 4 }).resume().on('close', () => server.close());
  });
});
process.on('exit', () => {
  for (const { entryType, name, detail } of [...entries, ...observer.takeRecords()]) {
    console.log(entryType, name, Object.keys(detail));
  }
});

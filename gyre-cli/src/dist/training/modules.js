// A little use of each module whose binding has many classes.
const childProcess = require('node:child_process');
const crypto = require('node:crypto');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const { pipeline } = require('node:stream/promises');
const { promisify } = require('node:util');
const { Worker } = require('node:worker_threads');
const zlib = require('node:zlib');

async function useCrypto() {
  const data = crypto.randomBytes(16);
  for (const hash of ['md5', 'sha1', 'sha256']) crypto.createHash(hash).update(crypto.randomUUID()).digest('base64');
  crypto.createHmac('sha256', crypto.createSecretKey(data)).update(data).digest('hex');
  crypto.createCipheriv('aes-128-gcm', data, data).final();
  await promisify(crypto.pbkdf2)(data, data, 1, 16, 'sha256');
  for (const [type, options] of Object.entries({ rsa: { modulusLength: 1024 }, ec: { namedCurve: 'P-256' } })) {
    const { privateKey, publicKey } = crypto.generateKeyPairSync(type, options);
    const signature = crypto.sign('sha256', data, privateKey.export({ type: 'pkcs8', format: 'pem' }));
    crypto.verify('sha256', data, publicKey.export({ type: 'spki', format: 'pem' }), signature);
  }
}

async function useFiles() {
  const folder = fs.mkdtempSync('files-');
  const file = `${folder}/file.gz`;
  fs.watch(folder).close();
  await pipeline(fs.createReadStream(__filename), zlib.createGzip(), fs.createWriteStream(file));
  zlib.gunzipSync(fs.readFileSync(file));
  await fs.promises.readdir(folder, { withFileTypes: true });
  await fs.promises.lstat(await fs.promises.realpath(file));
  await fs.promises.rm(folder, { recursive: true });
}

async function useProcesses() {
  console.log(os.cpus().length, os.hostname(), os.homedir(), os.release(), process.memoryUsage(), performance.now());
  process.on('SIGINT', console.log).off('SIGINT', console.log);
  childProcess.execSync('true');
  await promisify(childProcess.exec)('echo');
  await promisify(require('node:dns').lookup)('localhost').catch(console.log);
  await once(new Worker("require('worker_threads').parentPort.postMessage(1)", { eval: true }), 'exit');
}

module.exports = () => Promise.all([useCrypto(), useFiles(), useProcesses()]);

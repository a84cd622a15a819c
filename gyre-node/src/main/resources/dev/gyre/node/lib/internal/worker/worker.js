// A worker as its parent sees it. Two channels join them: the user's, and one for output, errors and questions.
const EventEmitter = require('events');
const { codedError, notSupported } = require('internal/errors');
const { MessageChannel, endpointOf } = require('internal/messaging/port');
const { tracking } = require('internal/scheduling');
const { pack } = require('internal/serialization/parcel');
const { validateNumber, validateObject, validateString } = require('internal/validators');
const { argumentsOf, environmentOf, flagsOf, limitsOf, programOf } = require('internal/worker/options');
const thread = require('internal/worker/thread');

const native = binding('worker.Threads');

const notRunning = () => codedError(Error, 'ERR_WORKER_NOT_RUNNING', 'Worker instance not running');

function checkedTimes(times) {
  validateObject(times, 'prev');
  for (const name of ['user', 'system']) validateNumber(times[name], `prev.${name}`, 0);
  return { user: times.user, system: times.system };
}

class Worker extends EventEmitter {
  /** Null once the thread has ended. */
  #handle;
  #name;
  #port;
  #control;
  #stdin = null;
  /** By descriptor: the streams that somebody has asked for, and whether the output is kept from ours. */
  #outputs = [];
  #captures;
  #questions = [];
  #limits;
  /** Undefined after the end. */
  #isReferenced = true;
  #tellHooksOfEnd;

  constructor(filename, options = {}) {
    super();
    const flags = flagsOf(options);
    const argv = argumentsOf(options);
    const program = filename === thread.MODULE_HOOKS ? { runsHooks: true } : programOf(filename, options.eval);
    const environment = environmentOf(options);
    const limits = limitsOf(options);
    this.#limits = {
      maxYoungGenerationSizeMb: -1,
      maxOldGenerationSizeMb: -1,
      codeRangeSizeMb: -1,
      stackSizeMb: 4,
      ...limits,
    };
    if (options.name) validateString(options.name, 'options.name');
    const resource = program.file ?? program.url ?? (program.runsHooks ? 'module.register()' : '[worker eval]');
    native.checkAllowed(resource);
    this.#name = options.name?.trim() ?? '';
    this.#captures = [false, Boolean(options.stdout), Boolean(options.stderr)];

    const hasRef = () => this.#isReferenced;
    this.#tellHooksOfEnd = tracking.track && require('internal/async/hooks').announce('WORKER', { hasRef });

    const [user, control] = [new MessageChannel(), new MessageChannel()];
    const briefing = {
      program,
      argv,
      name: this.#name,
      resourceLimits: this.#limits,
      hasStdin: Boolean(options.stdin),
      sharesEnv: environment === null,
      workerData: options.workerData,
      environmentData: thread.environmentData,
      parentPort: user.port2,
      control: control.port2,
    };
    const { bytes, attachments } = pack(briefing, [user.port2, control.port2, ...(options.transferList ?? [])]);
    const { family } = binding('worker.Ports');
    const onEnd = (code, failure) => this.#ended(code, failure);
    const { maxOldGenerationSizeMb, maxYoungGenerationSizeMb, codeRangeSizeMb, stackSizeMb } = limits;
    const megabytes = [maxOldGenerationSizeMb, maxYoungGenerationSizeMb, codeRangeSizeMb, stackSizeMb].map(
      (n) => n ?? 0,
    );
    this.#handle = native.start(
      family,
      resource,
      flags,
      environment,
      native.parcel(bytes, attachments),
      onEnd,
      megabytes,
    );
    this.#connect(user.port1, control.port1);
    if (options.stdin) this.#stdin = require('internal/worker/streams').sendingStream(this.#control, 0);
    require('internal/worker/thread-messages').listen();
    process.nextTick(() => process.emit('worker', this));
    if (require.isLoaded('diagnostics_channel'))
      require('diagnostics_channel').channel('worker_threads').publish({ worker: this });
  }

  #connect(port, control) {
    this.#port = port;
    this.#control = control;
    control.on('message', (note) => this.#heard(note));
    control.unref();
    // Messages wait in the port for as long as nobody listens here.
    const forward = (message) => this.emit('message', message);
    this.on('newListener', (event) => event === 'message' && port.on('message', forward));
    this.on('removeListener', () => this.listenerCount('message') === 0 && port.off('message', forward));
    port.on('messageerror', (error) => this.emit('messageerror', error));
  }

  #heard({ kind, fd, chunk, thrown, answer }) {
    if (kind === 'online') this.emit('online');
    else if (kind === 'error') this.emit('error', require('internal/worker/thrown').rebuildThrown(thrown));
    else if (kind === 'answer') this.#questions.shift().resolve(answer);
    else if (kind === 'data') this.#output(fd, chunk);
  }

  #output(fd, chunk) {
    const stream = this.#captures[fd] ? this.#stream(fd) : this.#outputs[fd];
    // What goes to our own stream must not also pile up in one that nobody reads.
    if (this.#captures[fd] || (stream && stream.readableFlowing !== null)) stream.push(chunk);
    if (!this.#captures[fd]) require('internal/stdio').write(fd, chunk);
  }

  #stream(fd) {
    if (this.#outputs[fd] === undefined) {
      this.#outputs[fd] = new (require('stream').Readable)({ read() {} });
      if (this.#handle === null) this.#outputs[fd].push(null);
    }
    return this.#outputs[fd];
  }

  #ended(code, failure) {
    try {
      endpointOf(this.#port).flush();
      endpointOf(this.#control).flush();
    } finally {
      native.forget(this.#handle);
      this.#handle = null;
      this.#port.unref();
      this.#port.close();
      this.#control.close();
      this.#outputs.forEach((stream) => stream.push(null));
      for (const { reject } of this.#questions.splice(0)) reject(notRunning());
    }
    if (failure) this.emit('error', failure);
    this.emit('exit', code);
    this.#isReferenced = undefined;
    this.#tellHooksOfEnd?.();
  }

  postMessage(...args) {
    if (this.#handle !== null) this.#port.postMessage(...args);
  }

  terminate() {
    if (this.#handle === null) return Promise.resolve();
    this.ref();
    native.terminate(this.#handle);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    this.#setReferenced(true);
  }

  unref() {
    this.#setReferenced(false);
  }

  #setReferenced(referenced) {
    if (this.#handle === null) return;
    this.#isReferenced = referenced;
    native.setReferenced(this.#handle, referenced);
    endpointOf(this.#port).setReferenced(referenced);
  }

  /** The worker answers from its loop, so a busy one answers late. */
  cpuUsage(previous) {
    const since = previous ? checkedTimes(previous) : undefined;
    return this.#ask({ kind: 'cpuUsage', since });
  }

  #ask(question) {
    if (this.#handle === null) return Promise.reject(notRunning());
    this.#control.postMessage(question);
    return new Promise((resolve, reject) => this.#questions.push({ resolve, reject }));
  }

  getHeapSnapshot() {
    throw notSupported('worker.getHeapSnapshot()');
  }

  startCpuProfile() {
    throw notSupported('worker.startCpuProfile()');
  }

  startHeapProfile() {
    throw notSupported('worker.startHeapProfile()');
  }

  getHeapStatistics() {
    return this.#ask({ kind: 'heap' });
  }

  get threadId() {
    return this.#handle === null ? -1 : native.idOf(this.#handle);
  }

  get threadName() {
    return this.#handle === null ? null : this.#name;
  }

  /** A limit that is left to the engine shows as -1. */
  get resourceLimits() {
    return this.#handle === null ? {} : { ...this.#limits };
  }

  get stdin() {
    return this.#stdin;
  }

  get stdout() {
    return this.#stream(1);
  }

  get stderr() {
    return this.#stream(2);
  }
}

module.exports = { Worker };

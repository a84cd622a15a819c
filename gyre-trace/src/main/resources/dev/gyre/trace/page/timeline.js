// Turns a trace's events into steps. A step holds all that is needed to draw it, and a task knows
// between which steps it waits, so any step can be shown without replaying those before it.

/** Joins each callback's start and end, and each task to the callback that it became. */
function link(events) {
  const callbacks = new Map();
  const tasks = new Map();
  for (const event of events) {
    if (event.event === 'schedule') {
      tasks.set(event.task, { scheduled: event, run: null, from: Infinity, to: Infinity });
    } else if (event.event === 'start') {
      const run = { start: event, end: null, step: 0 };
      callbacks.set(event.callback, run);
      const task = tasks.get(event.task);
      if (task && event.waited !== undefined) task.run = run;
    } else if (event.event === 'end' && callbacks.has(event.callback)) {
      callbacks.get(event.callback).end = event;
    }
  }
  return { callbacks, tasks };
}

class Timeline {
  steps = [];
  /** The tasks that are shown, in the order they were scheduled. */
  queued = [];

  /** For each of several loops, where it had got to when another took over. */
  lanes = new Map();

  #options;
  #hasPhases;
  #lane;
  #printed = 0;
  #turn = 0;
  #phase = 'main';
  #running = [];
  #stack = [];
  /** Entering a phase becomes a step only once something happens in that phase. */
  #heldPhase = null;
  #shortTimers = new Set();

  constructor(events, options) {
    this.#options = options;
    this.#hasPhases = events[0].hasPhases;
    Object.assign(this, link(events));
    this.#add('begin', events[0], { index: 0, time: 0 });
    for (const event of events) this.#take(event);
  }

  /** The step at which an event is shown, or else the last before it. */
  positionOf(eventIndex) {
    return this.steps.findLastIndex((step) => step.index <= eventIndex);
  }

  isShown(run) {
    // A browser has no immediates. Gyre queues an empty one after an error.
    if (!this.#hasPhases && run.start.queue === 'immediate') return false;
    return this.#options.internals || !run.end?.internal;
  }

  /** The callback that set this one going, past any that are folded away. */
  causeOf(run) {
    const cause = this.#options.internals ? run.start.cause : run.start.origin;
    return cause?.callback < run.start.callback ? this.callbacks.get(cause.callback) : undefined;
  }

  #take(event) {
    switch (event.event) {
      case 'lane':
        return this.#changeLane(event);
      case 'turn':
        this.#turn = event.turn;
        break;
      case 'phase':
        return this.#enter(event);
      case 'poll':
        this.#heldPhase = event;
        if (event.timeoutMs !== 0 || this.#options.emptyPhases) this.#releasePhase();
        break;
      case 'schedule':
        return this.#schedule(this.tasks.get(event.task));
      case 'cancel':
        return this.#cancel(event, this.tasks.get(event.task));
      case 'start':
        return this.#start(this.callbacks.get(event.callback));
      case 'step':
        this.#stack = this.#stack.slice(0, event.keep).concat(event.frames);
        if (this.#options.lines && event.frames.length > 0) this.#show('line', event);
        break;
      case 'output':
        event.lane = this.#lane;
        this.#printed++;
        return this.#show('output', event);
      case 'end':
        return this.#end(event);
      case 'finish':
        if (!event.cut) this.#running = this.#stack = [];
        return this.#add('finish', event);
    }
  }

  #changeLane({ name, isNew }) {
    if (this.#lane) this.lanes.set(this.#lane, [this.#turn, this.#phase, this.#running, this.#stack]);
    if (isNew || !this.lanes.has(name)) {
      this.lanes.set(name, [0, 'main', [], []]);
      // What a host was waiting for when it crashed never comes.
      for (const task of this.queued) if (task.lane === name && task.to === Infinity) this.#dequeue(task);
    }
    [this.#turn, this.#phase, this.#running, this.#stack] = this.lanes.get(name);
    this.#heldPhase = null;
    this.#lane = name;
  }

  #enter(event) {
    this.#phase = event.phase;
    this.#heldPhase = event.phase === 'main' ? null : event;
    const onRing = event.phase !== 'prepare' && event.phase !== 'poll';
    const decidesRace = event.phase === 'timers' && this.#shortTimers.size > 0;
    if ((this.#options.emptyPhases && onRing) || decidesRace) this.#releasePhase();
  }

  #releasePhase() {
    const event = this.#heldPhase;
    this.#heldPhase = null;
    const isAWait = event?.event === 'poll' && event.timeoutMs !== 0;
    if (this.#hasPhases ? event : isAWait) this.#add(event.event, event);
  }

  #schedule(task) {
    const { scheduled, run } = task;
    const waitsInView = scheduled.pool || !['io', 'close'].includes(scheduled.queue);
    if (run ? this.isShown(run) : this.#options.internals || (waitsInView && scheduled.at)) {
      this.#show('schedule', scheduled, { task });
      task.from = this.steps.length - 1;
      task.lane = this.#lane;
      if (waitsInView) this.queued.push(task);
      if (scheduled.delayMs <= 1) this.#shortTimers.add(task);
    }
  }

  #cancel(event, task) {
    if (task && task.from !== Infinity) {
      this.#show('cancel', event, { task });
      this.#dequeue(task);
    }
  }

  #dequeue(task) {
    task.to = this.steps.length - 1;
    this.#shortTimers.delete(task);
  }

  #start(run) {
    if (this.isShown(run)) this.#releasePhase();
    this.#running = [...this.#running, run];
    if (!this.isShown(run)) return;
    run.step = this.steps.length;
    this.#add('start', run.start);
    const task = this.tasks.get(run.start.task);
    if (task?.run === run) this.#dequeue(task);
  }

  #end(event) {
    const run = this.#running.at(-1);
    this.#running = this.#running.slice(0, -1);
    this.#stack = [];
    const worthAStep = event.error || event.stepsLeftOut || run?.start.queue === 'script';
    if (run && this.isShown(run) && worthAStep) this.#add('end', event, { ended: run });
  }

  #show(kind, event, more) {
    this.#releasePhase();
    this.#add(kind, event, more);
  }

  #add(kind, event, more) {
    const run = this.#running.at(-1);
    this.steps.push({
      kind,
      event,
      index: event.index,
      time: event.time,
      lane: this.#lane,
      turn: this.#turn,
      phase: this.#phase,
      run: run && this.isShown(run) ? run : null,
      stack: this.#stack,
      printed: this.#printed,
      ...more,
    });
  }
}

exports.Timeline = Timeline;

const EventEmitter = require('events');
const { unsupported } = require('internal/unsupported');

// Every Gyre process is a primary that has no workers.
module.exports = Object.assign(
  new EventEmitter(),
  unsupported('cluster', 'Worker disconnect fork setupMaster setupPrimary'),
  {
    isMaster: true,
    isPrimary: true,
    isWorker: false,
    workers: {},
    settings: {},
    SCHED_NONE: 1,
    SCHED_RR: 2,
    schedulingPolicy: 2,
  },
);

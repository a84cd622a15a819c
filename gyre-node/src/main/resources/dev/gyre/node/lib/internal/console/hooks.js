// Filled in by modules that change what the console does, so that it need not load them to ask.
module.exports = { inspectDefaults: undefined, mirror: undefined, publish: undefined };

// Joins vm's modules into a graph.
const { codedError } = require('internal/errors');
const native = binding('engine.Modules');

/** What each vm.Module hides: its `record`, `realm` and `requests`, and once connected its `dependencies`. */
const states = new WeakMap();

const failureOf = (state) => state.linkFailure ?? native.failure(state.record);
const linkFailure = (message, properties) => codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message, properties);

function statusOf(state) {
  if (failureOf(state) !== undefined) return 'errored';
  const status = native.status(state.record).toLowerCase();
  return status === 'unlinked' && state.isLinking ? 'linking' : status;
}

function givenState(module) {
  if (states.has(module)) return states.get(module);
  throw codedError(Error, 'ERR_VM_MODULE_NOT_MODULE', 'Provided module is not an instance of Module');
}

function dependencyOf(state, module) {
  const dependency = givenState(module);
  if (dependency.context === state.context) return dependency;
  throw codedError(Error, 'ERR_VM_MODULE_DIFFERENT_CONTEXT', 'Linked modules must use the same context');
}

function connect(state, modules) {
  const dependencies = modules.map((module) => dependencyOf(state, module));
  if (dependencies.length !== state.requests.length) {
    const message = `Expected ${state.requests.length} modules to link, but was given ${dependencies.length}`;
    throw codedError(TypeError, 'ERR_MODULE_LINK_MISMATCH', message);
  }
  dependencies.forEach(({ record }, index) => native.connect(state.record, index, record));
  state.dependencies = dependencies;
}

/** V8 must not be left to meet a request with no answer. */
function checkConnected(root) {
  if (root.dependencies === undefined) throw linkFailure('module is not linked');
  const graph = new Set([root]);
  for (const { record, dependencies, requests, identifier } of graph) {
    if (native.status(record) !== 'Unlinked') continue;
    if (dependencies === undefined && requests.length > 0) {
      const request = `request for '${requests[0].specifier}'`;
      throw linkFailure(`${request} can not be resolved on module '${identifier}' that is not linked`);
    }
    dependencies?.forEach((dependency) => graph.add(dependency));
  }
}

function instantiate(state) {
  checkConnected(state);
  native.link(state.record, state.realm);
}

/** Asks the linker for each request, and goes on into the modules that nobody is linking yet. */
async function connectAll(state, linker) {
  state.isLinking = true;
  const answer = async ({ specifier, attributes }) => {
    const dependency = dependencyOf(state, await linker(specifier, state.module, { attributes, assert: attributes }));
    const failure = failureOf(dependency);
    if (failure !== undefined) {
      throw linkFailure(`request for '${specifier}' resolved to an errored module`, { cause: failure.error });
    }
    if (statusOf(dependency) === 'unlinked') await connectAll(dependency, linker);
    return dependency.module;
  };
  try {
    connect(state, await Promise.all(state.requests.map(answer)));
  } catch (error) {
    state.linkFailure = { error };
    throw error;
  }
}

async function linkGraph(state, linker) {
  await connectAll(state, linker);
  instantiate(state);
}

module.exports = { connect, failureOf, givenState, instantiate, linkGraph, states, statusOf };

// --inspect-brk pauses at the next call, so a loader says when that will be a call of the program's code.
const { loads } = require('internal/modules/files');
const { pauseAtNextCall } = binding('inspector.Inspector');
const modules = binding('engine.Modules');

/** Evaluating a graph would first call Gyre's code for its built-in, JSON and CommonJS modules. */
function evaluateUpToFirstSource(entry, seen = new Set()) {
  seen.add(entry);
  for (const dependency of entry.dependencies ?? []) {
    if (seen.has(dependency) || modules.status(dependency.record) !== 'Linked') continue;
    if (dependency.format === 'module') return evaluateUpToFirstSource(dependency, seen);
    modules.evaluateNow(dependency.record);
  }
}

/** `entry` is that of a module about to be evaluated. One that is CommonJS asks for itself. */
function preparePause(entry) {
  if (entry?.format === 'module') evaluateUpToFirstSource(entry);
  else if (entry !== undefined) return;
  if (loads.pause === undefined) return;
  loads.pause = undefined;
  pauseAtNextCall();
}

// Its first reading calls a getter, which would take the pause.
void modules.evaluate;
loads.pause = preparePause;

// node:test under `gyre explore --test`. A test's subtests exist only once it runs, so its run lists them.
const link = require('internal/explore/link');
const { pauseIn } = require('internal/explore/pause');
const { Selection } = require('internal/test/selection');

const { request } = link;
const file = request.test?.file ?? request.part;
const isAlone = request.test?.company === 'NONE';
const SUBTEST = 'subtest';
const wantsSubtest = request.test?.detail === SUBTEST;
/** The names under which a test's subtests are known. */
const pathsWithin = new Map();
let hasListed = false;
let wanted;
let report;

const isSubtest = ({ parent }) => parent.parent !== undefined && (!parent.isSuite || isSubtest(parent));

const isInWanted = ({ parent }) => parent !== undefined && (parent === wanted || isInWanted(parent));

function skipOf(test) {
  const mark = ['skip', 'todo'].find((name) => test[name]);
  return mark && (typeof test[mark] === 'string' ? test[mark] : `it is marked ${mark}`);
}

/** Lists the tests and runs none, or runs the one that is wanted, after its company. */
class OneTest extends Selection {
  hasLeftOut = true;
  /** For each test or suite that has been seen, whether it runs. */
  #runs = new Map();

  get looksIntoSuites() {
    return true;
  }

  get awaitsTest() {
    return !wanted?.isFinished;
  }

  admits(test) {
    hasListed = true;
    if (isInWanted(test)) return super.admits(test) && admitSubtest(test);
    const runs = this.#survey(test, true);
    if (test === wanted) link.begin();
    return runs;
  }

  admitsHooks() {
    if (isAlone && !wantsSubtest && !wanted?.isStarted) link.begin();
    return request.test !== undefined;
  }

  #survey(test, isInAdmitted) {
    if (!this.#runs.has(test)) {
      const isAdmitted = isInAdmitted && super.admits(test);
      const hasChildren = test.isSuite && !test.skip && !isSubtest(test);
      this.#runs.set(test, hasChildren ? this.#surveySuite(test, isAdmitted) : surveyTest(test, isAdmitted));
    }
    return this.#runs.get(test);
  }

  #surveySuite(suite, isAdmitted) {
    if (suite.failure && !request.test) link.unlisted(file, suite.failure.error);
    return suite.children.filter((child) => this.#survey(child, isAdmitted && !suite.failure)).length > 0;
  }
}

function identify(test) {
  const id = link.identify(file, isSubtest(test) ? [...pathsWithin.get(test.parent), test.name] : test.path);
  pathsWithin.set(test, id.occurrence === 1 ? id.path : id.path.with(-1, `${test.name} (${id.occurrence})`));
  return id;
}

function surveyTest(test, isAdmitted) {
  const id = identify(test);
  if (!request.test) {
    if (isAdmitted) link.found(id, { line: lineOf(test), skip: skipOf(test) });
    return false;
  }
  if (link.isWanted(id)) {
    wanted = test;
    pauseIn(test.fn);
    // The rest of its parent may count on the subtests that were left out.
    if (wantsSubtest) test.finished.then(concludeTest);
    return true;
  }
  const holdsWanted = wantsSubtest && pathsWithin.get(test).every((name, index) => name === request.test.path[index]);
  return holdsWanted || (isAdmitted && !isAlone && wanted === undefined);
}

/** Subtests that take turns get searches of their own, and add no choices to their parent's. */
function admitSubtest(test) {
  if (test.parent === wanted && wanted.limit === 1) {
    link.found(identify(test), { line: lineOf(test), skip: skipOf(test), detail: SUBTEST });
    link.close();
    test.finished.then(link.begin);
  }
  return true;
}

/** A test that a helper declares has the line of the nearest suite in its own file. */
function lineOf(test) {
  if (!test.parent) return 0;
  if (test.filePath !== process.argv[1]) return lineOf(test.parent);
  const [line, column] = [test.site.getLineNumber(), test.site.getColumnNumber()];
  return require('module').findSourceMap(test.site.getFileName())?.findOrigin(line, column).lineNumber ?? line;
}

const failedItself = (test) => test.failure !== undefined && test.failure.type !== 'subtestsFailed';

/** The first test or subtest that failed by a fault of its own. */
function culpritIn(test) {
  const inner = test.children.find((child) => child.failure && !child.todo);
  return failedItself(test) || inner === undefined ? test : culpritIn(inner);
}

function tellResult() {
  const lineage = [];
  for (let test = wanted.parent; test; test = test.parent) lineage.unshift(test);
  const culprit = lineage.find(failedItself) ?? (wanted.failure && culpritIn(wanted));
  const [strayError] = wanted.root.diagnostics;
  if (wanted.todo || (wanted.skip && !culprit)) link.skipped();
  else if (culprit) link.failed(culprit.failure.error, placeOf(culprit));
  else if (strayError) link.failed(strayError);
}

function placeOf(culprit) {
  if (culprit.failure.type === 'hookFailed') return 'a hook';
  return culprit.depth > wanted.depth ? `the subtest "${culprit.name}"` : '';
}

function concludeTest() {
  link.close();
  tellResult();
  report();
  link.end();
}

function noteUnlisted(error) {
  hasListed = true;
  link.unlisted(file, error);
}

/** As for Node, a file that declares no test is one itself. */
function concludeListing() {
  if (!hasListed) link.found(link.identify(file, []), {});
  link.listed();
}

exports.main = () => {
  if (file === undefined) {
    const patterns = request.files.length > 0 ? request.files : request.arguments;
    require('internal/test/discovery').findTestFiles(patterns, process.cwd()).forEach(link.listPart);
    link.listed();
  }
  process.env.NODE_TEST_CONTEXT = 'child';
  if (request.test?.path.length === 0) {
    process.on('uncaughtExceptionMonitor', (error) => link.failed(error));
    link.begin();
  } else {
    require('internal/test/harness').steer({
      Selection: OneTest,
      onStart: (finish) => (report = finish),
      onIdle: concludeTest,
    });
    process.on('exit', () => (request.test ? wanted || link.lost() : concludeListing()));
    if (!request.test) process.on('uncaughtExceptionMonitor', noteUnlisted);
  }
  require('internal/main').main();
};

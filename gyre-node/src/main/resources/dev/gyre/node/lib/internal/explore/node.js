// node:test under `gyre explore --test`. A test's subtests exist only once it runs, so they are explored with it.
const link = require('internal/explore/link');
const { Selection } = require('internal/test/selection');

const { request } = link;
const file = request.test?.file ?? request.part;
const isAlone = request.test?.company === 'NONE';
let hasListed = false;
let wanted;

const isSubtest = ({ parent }) => parent.parent !== undefined && (!parent.isSuite || isSubtest(parent));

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
    if (isSubtest(test)) return super.admits(test);
    const runs = this.#survey(test, true);
    if (test === wanted) link.begin();
    return runs;
  }

  admitsHooks() {
    if (isAlone) link.begin();
    return request.test !== undefined;
  }

  #survey(test, isInAdmitted) {
    if (!this.#runs.has(test)) {
      const isAdmitted = isInAdmitted && super.admits(test);
      const hasChildren = test.isSuite && !test.skip;
      this.#runs.set(test, hasChildren ? this.#surveySuite(test, isAdmitted) : surveyTest(test, isAdmitted));
    }
    return this.#runs.get(test);
  }

  #surveySuite(suite, isAdmitted) {
    if (suite.failure && !request.test) link.unlisted(file, suite.failure.error);
    return suite.children.filter((child) => this.#survey(child, isAdmitted && !suite.failure)).length > 0;
  }
}

function surveyTest(test, isAdmitted) {
  const id = link.identify(file, test.path);
  if (!request.test) {
    if (isAdmitted) link.found(id, { line: lineOf(test), skip: skipOf(test) });
    return false;
  }
  if (!link.isWanted(id)) return isAdmitted && !isAlone && wanted === undefined;
  wanted = test;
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

function concludeTest(report) {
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
    require('internal/test/harness').steer({ Selection: OneTest, onIdle: concludeTest });
    process.on('exit', () => (request.test ? wanted || link.lost() : concludeListing()));
    if (!request.test) process.on('uncaughtExceptionMonitor', noteUnlisted);
  }
  require('internal/main').main();
};

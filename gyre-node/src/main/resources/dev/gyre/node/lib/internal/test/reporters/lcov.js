// Coverage as a tracefile of lcov. It shows no results.
const { relative } = require('path');

const oneLine = (text) => text.replace(/[\r\n]/g, ' ');

function recordOf(file, workingDirectory) {
  const names = file.functions.map(({ name }, index) => oneLine(name) || `anonymous_${index}`);
  return [
    `SF:${oneLine(relative(workingDirectory, file.path))}`,
    ...file.functions.map(({ line }, index) => `FN:${line},${names[index]}`),
    ...file.functions.map(({ count }, index) => `FNDA:${count},${names[index]}`),
    `FNF:${file.totalFunctionCount}`,
    `FNH:${file.coveredFunctionCount}`,
    ...file.branches.map(({ line, count }, index) => `BRDA:${line},${index},0,${count}`),
    `BRF:${file.totalBranchCount}`,
    `BRH:${file.coveredBranchCount}`,
    ...file.lines.map(({ line, count }) => `DA:${line},${count}`),
    `LH:${file.coveredLineCount}`,
    `LF:${file.totalLineCount}`,
    'end_of_record',
  ];
}

exports.Format = class {
  event(type, data) {
    if (type !== 'test:coverage') return '';
    const { files, workingDirectory } = data.summary;
    return ['TN:', ...files.flatMap((file) => recordOf(file, workingDirectory)), ''].join('\n');
  }

  end() {
    return '';
  }
};

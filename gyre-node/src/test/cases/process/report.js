const fs = require('fs');

const { header, javascriptStack, sharedObjects } = process.report.getReport(new RangeError('why'));
console.log(header.processId === process.pid, header.cwd === process.cwd(), javascriptStack.message);
console.log(sharedObjects.some((path) => /libc\.|musl/.test(path)));

process.report.directory = fs.mkdtempSync(`${require('os').tmpdir()}/report`);
process.report.excludeEnv = true;
const name = process.report.writeReport();
const written = JSON.parse(fs.readFileSync(`${process.report.directory}/${name}`, 'utf8'));
console.log(name.replace(/\d+/g, 'N'), written.header.event, 'environmentVariables' in written);
fs.rmSync(process.report.directory, { recursive: true });

const kept = ['exit', 'beforeExit', 'withdrawn'].map((name) => ({ name }));
const report = ({ name }, event) => console.log(name, 'at', event, kept.length);
process.finalization.register(kept[0], report);
process.finalization.registerBeforeExit(kept[1], report);
process.finalization.register(kept[2], report);
process.finalization.unregister(kept[2]);

require('fs').stat('.', () => {});
console.log(process.getActiveResourcesInfo().filter((name) => name.startsWith('FS')));

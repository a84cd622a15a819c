const { mock } = require('node:test');

const settings = { level: 1 };
const { mock: level } = mock.property(settings, 'level', 2);
console.log(settings.level);
settings.level = 3;
level.mockImplementationOnce(4);
console.log(settings.level, settings.level, level.accessCount());
console.log(level.accesses.map(({ type, value }) => `${type} ${value}`).join());
mock.restoreAll();
console.log(Object.getOwnPropertyDescriptor(settings, 'level'));
try {
  mock.property(settings, 'absent');
} catch (error) {
  console.log(error.message);
}

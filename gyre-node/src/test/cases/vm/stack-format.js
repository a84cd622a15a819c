// Only on: v8
const vm = require('vm');

const context = vm.createContext();
const firstLine = () => vm.runInContext('new Error("made").stack', context).split('\n')[0];

console.log(firstLine());
Error.prepareStackTrace = function (error) {
 return `${this} ${error.message}`;
}.bind('main');
console.log(firstLine());
vm.runInContext('saved = Error.prepareStackTrace; Error.prepareStackTrace = () => "own"', context);
console.log(firstLine());
vm.runInContext('Error.prepareStackTrace = saved', context);
console.log(firstLine());
Error.prepareStackTrace = undefined;
console.log(firstLine());
console.log(Object.assign(new Error('first'), { message: 'second' }).stack.split('\n')[0]);

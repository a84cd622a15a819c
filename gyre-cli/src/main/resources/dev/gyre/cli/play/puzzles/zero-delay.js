// Node turns a delay of 0 into 1. A browser does not.
setTimeout(() => console.log('asked for 1'), 1);
setTimeout(() => console.log('asked for 0'), 0);

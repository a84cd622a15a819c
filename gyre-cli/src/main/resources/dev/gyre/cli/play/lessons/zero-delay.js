setTimeout(() => console.log('asked for 1'), 1);
setTimeout(() => console.log('asked for 0'), 0);

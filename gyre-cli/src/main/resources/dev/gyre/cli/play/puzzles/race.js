// Either may win: has a millisecond passed by the time the loop starts?
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timer'), 0);

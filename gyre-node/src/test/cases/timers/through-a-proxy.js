const seen = (timer) => new Proxy(timer, {});
clearTimeout(seen(setTimeout(() => console.log('cleared, yet fired'), 1)));
const timer = seen(setTimeout(() => console.log('fired'), 1));
console.log(timer.unref().hasRef(), timer.ref().refresh().hasRef());
timer.unref.call({});

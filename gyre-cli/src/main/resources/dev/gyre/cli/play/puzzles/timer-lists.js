// Node keeps a list for each delay. A browser goes strictly by due time.
function busy(ms) {
  for (const end = Date.now() + ms; Date.now() < end;);
}

setTimeout(() => console.log('due at 100'), 100);
setTimeout(() => console.log('due at 150'), 150);
busy(80);
setTimeout(() => console.log('due at 180'), 100);
busy(120);

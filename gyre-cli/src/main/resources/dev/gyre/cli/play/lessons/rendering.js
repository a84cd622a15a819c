requestAnimationFrame(function drawA() {
  console.log('frame 1: A');
  requestAnimationFrame(() => console.log('frame 2'));
  queueMicrotask(() => console.log('its microtask'));
});
requestAnimationFrame(function drawB() {
  console.log('frame 1: B');
});
setTimeout(() => console.log('task'), 0);

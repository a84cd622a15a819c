const { port1, port2 } = new MessageChannel();

port1.onmessage = function onMessage({ data }) {
  console.log(`message ${data}`);
  queueMicrotask(() => console.log(`microtask ${data}`));
};
port2.postMessage(1);
port2.postMessage(2);
console.log('script');

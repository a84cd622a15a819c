// Keeps the socket that it is sent, and ends it when told to.
let kept;
process.on('message', (message, socket) => {
  if (socket) kept = socket.resume();
  else kept.end(message);
  if (socket) process.send('kept');
});

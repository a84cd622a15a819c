let rang = false;

setTimeout(function ring() {
  rang = true;
  console.log('timer');
}, 10);

const end = Date.now() + 50;
while (Date.now() < end);

console.log(`rang during the work: ${rang}`);

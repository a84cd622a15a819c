let ready = false;

require('fs').mkdir('cache', function onMade() {
  ready = true;
  console.log('saved');
});

setTimeout(function goOn() {
  console.log(`ready: ${ready}`);
}, 100);

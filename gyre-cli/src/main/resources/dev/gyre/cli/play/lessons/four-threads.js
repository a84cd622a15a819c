const { pbkdf2 } = require('crypto');

for (let job = 1; job <= 5; job++) {
  pbkdf2('secret', 'salt', 100, 16, 'sha256', function onHash() {
    console.log(`hash ${job}`);
  });
}
console.log('all five asked for');

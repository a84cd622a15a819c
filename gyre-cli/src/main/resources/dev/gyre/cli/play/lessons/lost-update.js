const fs = require('fs').promises;
let balance = 0;

async function deposit(name) {
  const before = balance;
  await fs.stat(__filename);
  balance = before + 1;
  console.log(`${name} wrote ${balance}`);
}

deposit('first');
setTimeout(deposit, 50, 'second');

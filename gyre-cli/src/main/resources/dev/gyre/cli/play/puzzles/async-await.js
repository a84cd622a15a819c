// An async function runs at once, as far as its first await.
async function inner() {
  console.log('inner');
}

async function outer() {
  console.log('before await');
  await inner();
  console.log('after await');
}

outer();
Promise.resolve().then(() => console.log('then'));
console.log('script');

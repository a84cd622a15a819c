setTimeout(() => console.log('timer'), 0);

function slice(number) {
  const end = Date.now() + 2;
  while (Date.now() < end);
  console.log(`slice ${number}`);
  if (number < 3) Promise.resolve(number + 1).then(slice);
}
slice(1);

for (const pattern of [0x1ff, 'a', 'abc', '汉', Buffer.from([1, 2, 3, 4, 5])]) {
  const filled = Buffer.alloc(1003).fill(pattern, 1, 1001);
  const sum = filled.reduce((total, byte) => total + byte);
  console.log(filled.subarray(0, 5), filled.subarray(-5), sum);
}

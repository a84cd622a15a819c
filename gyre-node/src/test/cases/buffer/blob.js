async function main() {
  const source = new Uint8Array([0x61, 0x62]);
  const blob = new Blob(['中', source, new Blob(['c\r\n']), 7], { type: 'Text/Plain' });
  source.fill(0);
  console.log(blob, JSON.stringify(await blob.text()));
  console.log(await blob.slice(2, -3).bytes(), blob.slice(5, 1).size, blob.slice(0, 1, 'A/B').type);
  for await (const chunk of blob.stream()) console.log(chunk);

  const reader = new Blob(['abc']).stream().getReader({ mode: 'byob' });
  for (let i = 0; i < 3; i++) console.log(await reader.read(new Uint8Array(2)));

  console.log(new File([blob], '名 字.txt', { lastModified: 5 }), new Blob(['a\r\nb'], { endings: 'native' }).size);
  try {
    new Blob('text');
  } catch (error) {
    console.log(error.code);
  }
}

main();

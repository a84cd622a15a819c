const fs = require('node:fs');

const folder = fs.mkdtempSync(`${require('node:os').tmpdir()}/blob-`);
const file = `${folder}/data`;
const show = (reading) => reading.then(console.log, (error) => console.log(error.name, error.message));

async function main() {
  fs.writeFileSync(file, 'before');
  const blob = await fs.openAsBlob(file);
  await show(blob.slice(2).text());
  await show(new Response(blob.stream()).text());
  fs.writeFileSync(file, 'longer now');
  await show(blob.text());
  await show(new Blob(['with ', blob.slice(2)]).arrayBuffer());
  await show(blob.stream().getReader().read());
  fs.rmSync(folder, { recursive: true });
}

main();

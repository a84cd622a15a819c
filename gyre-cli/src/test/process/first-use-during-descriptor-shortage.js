// What is first used while no descriptor is free works, then and afterwards.
const { spawnSync } = require('child_process');
const fs = require('fs');

if (process.argv[2] === 'child') {
  const use = () => {
    try {
      return (
        new Date(0).toLocaleDateString('en-US', { timeZone: 'UTC' }) +
        ' ' +
        require('crypto').createHash('sha256').update('').digest('hex').slice(0, 6) +
        ' ' +
        require('crypto').randomBytes(4).length
      );
    } catch (error) {
      return `failed: ${error.name}`;
    }
  };
  const held = [];
  try {
    for (;;) held.push(fs.openSync(__filename));
  } catch {}
  const during = use();
  held.forEach((fd) => fs.closeSync(fd));
  console.log(`${during}\n${use()}`);
} else {
  const run = spawnSync('sh', ['-c', 'ulimit -n 80; exec "$0" "$1" child', process.execPath, __filename]);
  console.log(`${run.stdout}exit ${run.status}`);
}

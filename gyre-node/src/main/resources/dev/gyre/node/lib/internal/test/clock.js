// The runner's own timers and clock, taken now, before a test can mock them.
const isSimulated = binding('Process').simulatedNow !== undefined;
const patience = isSimulated ? require('internal/explore/patience') : undefined;
const { clearTimeout, setTimeout } = patience ?? require('timers');

const nowMillis = patience?.isUnnoticed ? patience.now : () => Number(process.hrtime.bigint()) / 1e6;
const millisSince = (start) => Number((nowMillis() - start).toFixed(6));

module.exports = { clearTimeout, millisSince, nowMillis, setTimeout };

// How a connection chooses among a name's addresses, unless its options say otherwise.
const SHORTEST_ATTEMPT_MS = 10;

module.exports = {
  autoSelectFamily: !require('internal/flags').has('--no-network-family-autoselection'),
  attemptTimeout: 250,

  toAttemptTimeout(value, name) {
    require('internal/validators').validateInt32(value, name, 1);
    return Math.max(value, SHORTEST_ATTEMPT_MS);
  },
};

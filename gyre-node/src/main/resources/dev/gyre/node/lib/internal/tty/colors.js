// How many bits of colour a terminal has, going by the environment.
const [NONE, BASIC, INDEXED, TRUE_COLOR] = [1, 4, 8, 24];

const FORCED = { __proto__: null, '': BASIC, 1: BASIC, true: BASIC, 2: INDEXED, 3: TRUE_COLOR };

function depthInCi(env) {
  if (['GITHUB_ACTIONS', 'GITEA_ACTIONS', 'CIRCLECI'].some((name) => name in env)) return TRUE_COLOR;
  const known = ['APPVEYOR', 'BUILDKITE', 'DRONE', 'GITLAB_CI', 'TRAVIS'].some((name) => name in env);
  return known || env.CI_NAME === 'codeship' ? INDEXED : NONE;
}

function depthOfTerminal({ TERM = '', TERM_PROGRAM, COLORTERM }) {
  if (['iTerm.app', 'HyperTerm', 'MacTerm'].includes(TERM_PROGRAM)) return TRUE_COLOR;
  if (TERM_PROGRAM === 'Apple_Terminal') return INDEXED;
  if (['truecolor', '24bit'].includes(COLORTERM) || /truecolor|24bit|kitty|mosh|terminator/.test(TERM))
    return TRUE_COLOR;
  if (TERM.startsWith('xterm-256')) return INDEXED;
  return COLORTERM || /ansi|color|linux|direct|putty|cygwin|term|^(con|rxvt|screen|vt[12]|st$)/i.test(TERM)
    ? BASIC
    : NONE;
}

exports.colorDepthOf = (env) => {
  if (env.FORCE_COLOR !== undefined) return FORCED[env.FORCE_COLOR] ?? NONE;
  if (env.NODE_DISABLE_COLORS || env.NO_COLOR || env.TERM === 'dumb') return NONE;
  if (env.TMUX) return TRUE_COLOR;
  return 'CI' in env ? depthInCi(env) : depthOfTerminal(env);
};

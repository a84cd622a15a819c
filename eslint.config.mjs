import js from '@eslint/js';
import globals from 'globals';

export default [
  // A fixture may be broken on purpose.
  { ignores: ['**/target/', '**/fixtures/'] },
  js.configs.recommended,
  {
    languageOptions: {
      ecmaVersion: 'latest',
      globals: { ...globals.node, DisposableStack: false, AsyncDisposableStack: false },
    },
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-control-regex': 'off',
      'no-empty': ['error', { allowEmptyCatch: true }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all', ignoreReadBeforeAssign: true }],
    },
  },
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },
  {
    files: ['gyre-node/src/main/resources/**/*.js'],
    languageOptions: {
      globals: { binding: 'readonly' },
      parserOptions: { ecmaFeatures: { impliedStrict: true } },
    },
  },
  {
    files: ['gyre-engine-*/src/main/resources/**/*.js'],
    languageOptions: { parserOptions: { ecmaFeatures: { impliedStrict: true } } },
  },
  { files: ['gyre-node/src/test/ordering/**'], rules: { 'no-unused-vars': ['error', { caughtErrors: 'none' }] } }, // Node 10 must parse these.
  { files: ['**/lib/internal/bootstrap.js'], languageOptions: { globals: { binding: 'off' } } },
  {
    files: ['gyre-trace/src/main/resources/**', 'gyre-cli/src/main/resources/**', 'gyre-node/src/test/ordering/**'],
    languageOptions: { globals: globals.browser },
  },
];

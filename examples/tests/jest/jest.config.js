module.exports = { preset: 'ts-jest', roots: ['src', 'test'], testTimeout: 30_000 };

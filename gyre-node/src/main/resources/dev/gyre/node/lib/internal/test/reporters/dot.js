const { GREEN, RED, failureText, paint } = require('internal/test/reporters/spec');

const NARROWEST = 20;

exports.Format = class {
  #dots = 0;
  #failures = [];

  event(type, data) {
    if (type !== 'test:pass' && type !== 'test:fail') return '';
    if (type === 'test:fail') this.#failures.push(data);
    const endsLine = ++this.#dots % Math.max(process.stdout.columns ?? 0, NARROWEST) === 0;
    return (type === 'test:pass' ? paint(GREEN, '.') : paint(RED, 'X')) + (endsLine ? '\n' : '');
  }

  end() {
    if (this.#failures.length === 0) return '\n';
    return `\n\n${paint(RED, 'Failed tests:')}\n\n${this.#failures.map(failureText).join('')}`;
  }
};

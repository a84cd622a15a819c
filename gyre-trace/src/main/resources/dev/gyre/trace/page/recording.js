// The events inside a stepper's page, and what Gyre has worked out from them.

class Recording {
  /** Takes the page's document. */
  constructor(page) {
    this.events = JSON.parse(page.getElementById('events').textContent);
    this.events.forEach((event, index) => (event.index = index));
    this.header = this.events[0];
    this.finish = this.events.at(-1);
    this.outputs = this.events.filter(({ event }) => event === 'output');
    this.lines = this.outputs.filter(({ stream }) => stream === 'stdout');
  }

  /** Why one output came before a later one: a `verdict`, `reasons`, and whether it `isTiming`. */
  why(first, second) {
    const { answers, pairs, mostPrinters } = this.finish;
    const verdict = `A page explains only the first ${mostPrinters} callbacks that print.`;
    const beyond = { verdict, reasons: ['"gyre trace --why" can explain the others.'] };
    return answers[pairs[`${first.callback ?? 0} ${second.callback ?? 0}`]] ?? beyond;
  }

  /** Where a line is among the `texts` of another run, or -1. Its nth printing is the nth there. */
  placeAmong(texts, line) {
    let earlier = this.lines.filter(({ text, index }) => text === line.text && index < line.index).length;
    return texts.findIndex((text) => text === line.text && earlier-- === 0);
  }
}

exports.Recording = Recording;

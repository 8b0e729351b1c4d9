import seedrandom from 'seedrandom';

// Results built from invented games with plain arithmetic, so that the output can be tested without playing anything.

export const HOSTILE = ['</script><b>', 'a|b', 'Zoë, "the Bold"', 'units.tank[0]', '=1+1', '../x'];
const TRICKY = ['constructor', '__proto__', "it's a \\ back", 'bell\u0007\u001b[31m\nred', '戦車', 'x'.repeat(70)];

const Z = 1.959964;
const sum = (values) => values.reduce((a, b) => a + b, 0);

function wilson(wins, games) {
  const centre = (wins + (Z * Z) / 2) / (games + Z * Z);
  const half = (Z * Math.sqrt((wins * (games - wins)) / games + (Z * Z) / 4)) / (games + Z * Z);
  return { ci_low: wins === 0 ? 0 : centre - half, ci_high: wins === games ? 1 : centre + half };
}

function addSeries(results, series, values) {
  const sorted = values.toSorted((a, b) => a - b);
  const n = values.length;
  if (n === 0) return;
  const mean = sum(values) / n;
  const sd = n > 1 ? Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (n - 1)) : null;
  const end = (sign) => (sd === null ? null : mean + (sign * Z * sd) / Math.sqrt(n));
  const [min, p05, p25, median, p75, p95, max] = [0, 0.05, 0.25, 0.5, 0.75, 0.95, 1].map(
    (p) => sorted[Math.max(0, Math.ceil(p * n) - 1)],
  );
  results.metrics.push({
    ...series,
    n,
    mean,
    ci_low: end(-1),
    ci_high: end(1),
    sd,
    min,
    p05,
    p25,
    median,
    p75,
    p95,
    max,
  });
  for (const value of new Set(sorted)) {
    const first = sorted.indexOf(value);
    const count = sorted.lastIndexOf(value) - first + 1;
    results.distributions.push({ ...series, value, value_to: null, count, share: count / n, at_least: 1 - first / n });
  }
}

function addMetric(results, variant, metric, events, { games, sides, sources }) {
  for (const side of ['', ...sides]) {
    for (const subject of ['', ...sources]) {
      const own = events.filter((event) => (!side || event.side === side) && (!subject || event.subject === subject));
      if (own.length === 0) continue;
      const totals = new Array(games).fill(0);
      for (const { game, amount } of own) totals[game] += amount;
      const amounts = own.map((event) => event.amount);
      addSeries(results, { variant, metric, side, subject, per: 'event' }, amounts);
      addSeries(results, { variant, metric, side, subject, per: 'game' }, totals);
    }
  }
}

/** `wins` is each side's count, or a function of the variant's number; `gamesWon` is their sum unless there are teams. */
export function madeUpResults({
  variants = ['base'],
  sides = ['green', 'orange'],
  spoilers = [],
  games = 200,
  wins = sides.map(() => Math.floor(games / sides.length)),
  gamesWon = undefined,
  draws = 0,
  capped = 0,
  metrics = ['damage'],
  sources = ['cannon', 'slice'],
  amount = (random, source) => Math.floor(random() ** 2 * (3 + (source % 5))),
} = {}) {
  const random = seedrandom.alea('made up');
  const docs = Object.fromEntries(metrics.map((name) => [name, 'Enemy endurance removed']));
  const run = {
    complete: true,
    games: { duel: { name: 'duel', metrics: docs, assumptions: [] } },
    variants: [],
    warnings: [],
    failures: [],
  };
  const results = { run, winRates: [], endings: [], metrics: [], distributions: [], actions: [] };
  for (const [index, variant] of variants.entries()) {
    const won = typeof wins === 'function' ? wins(index) : wins;
    run.variants.push({
      name: variant,
      game: 'duel',
      sides: sides.map((name) => ({ name, spoiler: spoilers.includes(name) })),
      played: [[0, games]],
      gamesWon: gamesWon ?? sum(won),
      detailed: true,
      winners: sum(won),
    });
    if (games === 0) continue;
    for (const [seat, side] of sides.entries()) {
      const counts = { games, wins: won[seat], losses: games - won[seat] - draws - capped, draws, capped, errors: 0 };
      const rate = { win_rate: won[seat] / games, ...wilson(won[seat], games) };
      results.winRates.push({ variant, side, agent: 'random', ...counts, ...rate });
    }
    results.endings.push({ variant, reason: sources[0] ?? '', games, share: 1 });
    const lengths = Array.from({ length: games }, () => 10 + Math.floor(20 * (random() + random())));
    addSeries(results, { variant, metric: 'length', side: '', subject: '', per: 'game' }, lengths);
    for (const metric of metrics) {
      const events = Array.from({ length: 8 * games }, () => {
        const source = Math.floor(random() * sources.length);
        const [game, seat] = [games, sides.length].map((count) => Math.floor(random() * count));
        return { game, side: sides[seat], subject: sources[source], amount: amount(random, source) };
      });
      addMetric(results, variant, metric, events, { games, sides, sources });
    }
  }
  return results;
}

const numbered = (name, count) => Array.from({ length: count }, (_, index) => `${name} ${index + 1}`);

/** The shapes of run that every kind of output must cope with. */
export const SHAPES = {
  'two sides': { games: 1000, wins: [560, 400], draws: 38, capped: 2 },
  'three variants': { variants: ['one slice', 'two slices', 'none'], wins: (n) => [90 + 15 * n, 110 - 15 * n] },
  'fifty variants': { variants: numbered('head start', 50), games: 60, wins: (n) => [5 + n, 55 - n], sources: [] },
  'six hostile sides': { sides: HOSTILE, sources: TRICKY, spoilers: ['../x'], wins: [70, 30, 30, 30, 20, 20] },
  'tricky variants': { variants: TRICKY, sides: TRICKY, games: 30, sources: [], metrics: ['../"A\\b"'] },
  'thirty weapons': { sources: numbered('heavy particle cannon mark', 30) },
  'all wins': { games: 20, wins: [20, 0], amount: () => 3 },
  'one game': { games: 1, wins: [1, 0] },
  'co-operative, with fractions': {
    wins: [130, 130],
    gamesWon: 130,
    metrics: ['goldSpent'],
    amount: (random) => 3 * random() - 1,
  },
};

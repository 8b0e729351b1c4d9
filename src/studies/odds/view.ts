import type { Answer } from '../../report/answer.ts';
import type { Section, StudyView } from '../../report/content.ts';
import { counted, formatChance, formatNumber } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import { oddsCharts } from './charts.ts';
import { circumstancesText, damageText, type Standing, standingsOf } from './figures.ts';
import type { OddsDistributionRow, OddsRecord, OddsRow, OddsTables } from './record.ts';

const MOST_LISTED = 40;
const MOST_DETAILED = 4;
const MOST_STEPS = 20;

export function oddsView(record: OddsRecord, tables: OddsTables): StudyView {
  const { attackers, targets, sampled } = record;
  const { odds } = tables;
  const who = (names: string[], all: string) => (names.length === 1 ? names[0] : all);
  const standings = standingsOf(odds);
  return {
    question: `What does an attack by ${who(attackers, 'each unit')} do to ${who(targets, 'each target')}?`,
    answer: answerOf(record, odds, standings),
    sections: [
      ...(attackers.length > 1 && targets.length > 1 ? [standingsSection(standings, targets.length)] : []),
      ...(odds.length > 1 && odds.length <= MOST_LISTED ? [attacksSection(odds)] : []),
      ...(odds.length <= MOST_DETAILED ? odds : []).flatMap((row) => chancesSections(row, tables.oddsDistributions)),
    ],
    charts: () => oddsCharts(record, tables),
    withoutGames: {
      evidence:
        sampled.length === 0
          ? 'No game was played. Every way that the dice can fall was counted, so the figures are exact but for rounding.'
          : `No game was played. The figures are exact, but for ${counted(sampled.length, 'attack')} that had to be sampled.`,
      assumptions: record.assumptions,
      notMeasured: [
        'What a unit is worth in a battle. Range, speed, toughness and objectives count too: the price study weighs them all.',
        'Attacks by or against a unit that has already lost models.',
        'Any blow that the target strikes back, and what morale then does.',
      ],
      terms: [
        ['Attack', 'One unit at full strength uses all the weapons that it can, once, on another at full strength.'],
        ['Damage', 'The wounds really removed. Damage beyond what a model or the unit can take is not counted.'],
        ['Kills', 'The models removed.'],
        ['Destroyed', 'The chance that one attack removes every model of the target.'],
        ['Mean', 'The usual average, over very many such attacks.'],
      ],
    },
  };
}

const woundsText = (mean: number) => `${damageText(mean)} ${damageText(mean) === '1' ? 'wound' : 'wounds'}`;

function answerOf(record: OddsRecord, odds: readonly OddsRow[], standings: readonly Standing[]): Answer {
  const { attackers, targets, unarmed, circumstances } = record;
  const when = circumstancesText(circumstances);
  const hint = circumstances.melee
    ? 'Leave out melee to see shooting.'
    : 'For close combat, add --melee, or melee: true in an experiment.';
  const usable = circumstances.melee
    ? 'melee weapon'
    : circumstances.distance === undefined
      ? 'ranged weapon'
      : 'weapon in range';
  if (unarmed.length === attackers.length) {
    const headline =
      attackers.length === 1 ? `There is no ${usable} for ${attackers[0]} to use` : `No attacker has a ${usable}`;
    return { headline, detail: hint };
  }
  const names = unarmed.length > 6 ? counted(unarmed.length, 'unit') : listed(unarmed);
  const idle = unarmed.length > 0 ? ` With no ${usable}, and so no damage: ${names}. ${hint}` : '';
  const byDamage = odds.toSorted((a, b) => b.mean_damage - a.mean_damage);
  const [most, least] = [byDamage[0], byDamage[byDamage.length - 1]];
  if (odds.length === 1) {
    const kills = `It kills ${damageText(most.mean_kills)} models on average`;
    const destroys =
      most.destroy_chance === 0
        ? 'does not destroy the whole unit'
        : `destroys the whole unit ${formatChance(most.destroy_chance)} of the time`;
    return {
      headline: `An attack by ${most.attacker} on ${most.target} removes ${woundsText(most.mean_damage)} on average`,
      detail: `${kills}, and ${destroys}. ${when}`,
    };
  }
  if (most.mean_damage - least.mean_damage < 1e-9) {
    return { headline: `Every attack removes ${woundsText(most.mean_damage)} on average`, detail: when };
  }
  const tied = <Row>(rows: readonly Row[], figure: (row: Row) => number, name: (row: Row) => string) => {
    const best = Math.max(...rows.map(figure));
    const all = rows.filter((row) => best - figure(row) < 1e-9).map(name);
    return { names: all.length > 3 ? `${all[0]} and ${all.length - 1} others` : listed(all), best: Math.abs(best) };
  };
  if (attackers.length === 1) {
    const [top, bottom] = [1, -1].map((sign) =>
      tied(
        odds,
        (row) => sign * row.mean_damage,
        (row) => row.target,
      ),
    );
    return {
      headline: `An attack by ${most.attacker} does most to ${top.names}: ${woundsText(top.best)} on average`,
      detail: `It does least to ${bottom.names}: ${woundsText(bottom.best)}. ${when}`,
    };
  }
  const top = tied(
    standings,
    (row) => row.damage,
    (row) => row.attacker,
  );
  const priced = standings.filter((row) => row.perPoint !== null);
  const value = tied(
    priced,
    (row) => row.perPoint as number,
    (row) => row.attacker,
  );
  const bargain =
    priced.length > 1
      ? `The most for the cost comes from ${value.names}: ${woundsText(100 * value.best)} for each 100 points. `
      : '';
  const against = targets.length === 1 ? ` to ${targets[0]}` : '';
  const averaged = targets.length === 1 ? 'on average' : `averaged over the ${targets.length} targets`;
  return {
    headline: `The most damage${against} comes from ${top.names}: ${woundsText(top.best)} an attack, ${averaged}`,
    detail: `${bargain}${when}${idle}`,
  };
}

/** With two decimals always, so that a column lines up. */
const meanCell = (mean: number) => (mean === 0 || mean >= 0.005 ? mean.toFixed(2) : damageText(mean));
const perHundred = (perPoint: number | null) => (perPoint === null ? '–' : meanCell(100 * perPoint));

function standingsSection(standings: readonly Standing[], targets: number): Section {
  return {
    heading: `Each attacker, averaged over the ${targets} targets`,
    table: {
      columns: [
        { head: 'Attacker', name: true },
        { head: 'Mean damage' },
        { head: 'For 100 points' },
        { head: 'Does most to', name: true, optional: true },
        { head: 'Damage there', optional: true },
      ],
      rows: standings.map(({ attacker, damage, perPoint, best }) => [
        attacker,
        meanCell(damage),
        perHundred(perPoint),
        damage > 0 ? best.target : '–',
        meanCell(best.mean_damage),
      ]),
    },
    notes: ['odds.csv has every attack, and odds-distributions.csv the chance of each amount of damage and of kills.'],
  };
}

function attacksSection(odds: readonly OddsRow[]): Section {
  const figures = ['Mean damage', 'Mean kills', 'Destroyed'].map((head) => ({ head }));
  return {
    heading: 'Each attack',
    table: {
      columns: [
        { head: 'Attacker', name: true },
        { head: 'Target', name: true },
        ...figures,
        { head: 'For 100 points', optional: true },
      ],
      rows: odds.map((row) => [
        row.attacker,
        row.target,
        meanCell(row.mean_damage),
        meanCell(row.mean_kills),
        formatChance(row.destroy_chance),
        perHundred(row.damage_per_point),
      ]),
    },
  };
}

function chancesSections({ attacker, target }: OddsRow, all: readonly OddsDistributionRow[]): Section[] {
  const [damage, kills] = ['damage', 'kills'].map((measure) =>
    all.filter((row) => row.attacker === attacker && row.target === target && row.measure === measure),
  );
  const areSame = damage.every((row, index) => row.value === kills[index]?.value);
  const section = (what: string, rows: readonly OddsDistributionRow[]): Section[] => {
    const likely = rows.filter((row) => row.at_least >= 0.0005 && row.at_least - row.share <= 0.9995);
    const stride = Math.ceil(likely.length / MOST_STEPS);
    const shown = likely.filter((_, index) => index % stride === 0);
    if (rows.length < 2) return [];
    return [
      {
        heading: `${attacker} against ${target}: ${what.toLowerCase()}`,
        table: {
          columns: [{ head: what }, { head: 'Exactly' }, { head: 'At least' }],
          rows: shown.map((row) => [formatNumber(row.value), formatChance(row.share), formatChance(row.at_least)]),
        },
        notes: shown.length < rows.length ? ['odds-distributions.csv has the other amounts.'] : [],
      },
    ];
  };
  return areSame ? section('Kills', kills) : [...section('Damage', damage), ...section('Kills', kills)];
}

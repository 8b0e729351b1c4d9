import { useEffect, useState } from 'preact/hooks';
import type { GameView, OddsView } from '../views.ts';
import { Check, count, Loading, Select } from './parts.tsx';
import { ask, revision, useLoaded } from './store.ts';

const MOST_BARS = 14;
const LEAST_CHANCE = 0.0005;

/** Rounding never turns "seldom" into "never", nor "nearly always" into "always". */
function chanceText(chance: number): string {
  if (chance > 0 && chance < 0.005) return '<1%';
  return chance > 0.995 && chance < 1 - 1e-9 ? '>99%' : `${Math.round(100 * chance)}%`;
}

/** Exact damage, for the unit whose row is chosen in the grid, or for a unit that carries that weapon. */
export function Odds({ id, game, row }: { id: string; game: GameView; row: string | undefined }) {
  const [attacker, setAttacker] = useState<string>();
  const [target, setTarget] = useState<string>();
  const [situation, setSituation] = useState({ cover: false, melee: false, distance: undefined as number | undefined });
  useEffect(() => setAttacker((now) => row ?? now), [row]);
  const { value: odds, error } = useLoaded(
    () => ask('odds', { game: id, attacker, situation }),
    [attacker, situation, revision.value],
  );
  const chosen = odds?.targets.find(({ name }) => name === target) ?? odds?.targets[0];
  const most = Math.max(1e-9, ...(odds?.targets.map(({ damage }) => damage) ?? []));
  return (
    <section class="card odds" aria-label="Odds">
      <div class="row">
        <h2>Odds for</h2>
        <Select aria-label="Attacker" value={odds?.attacker} options={game.names.units} onChange={setAttacker} />
      </div>
      <div class="row">
        <Check checked={situation.melee} onChange={(melee) => setSituation({ ...situation, melee })}>
          Melee
        </Check>
        <Check checked={situation.cover} onChange={(cover) => setSituation({ ...situation, cover })}>
          Cover
        </Check>
        <label class="check">
          Inches
          <input
            class="short"
            type="number"
            min="0"
            placeholder="full"
            onInput={({ currentTarget: { valueAsNumber } }) =>
              setSituation({ ...situation, distance: valueAsNumber >= 0 ? valueAsNumber : undefined })
            }
          />
        </label>
      </div>
      {error !== undefined ? (
        <p class="muted">{game.isSound ? error : 'The odds come back when the faults are fixed.'}</p>
      ) : odds === undefined || chosen === undefined ? (
        <Loading />
      ) : most <= 1e-9 ? (
        <p class="muted">
          {odds.attacker} can do no damage here. {situation.melee ? '' : 'Try melee, or a shorter distance.'}
        </p>
      ) : (
        <>
          <Spread target={chosen} />
          <h3>
            Mean wounds removed
            {odds.targets.length < game.names.units.length && `, for the first ${odds.targets.length} units`}
          </h3>
          <div class="bars">
            {odds.targets.map(({ name, damage }) => (
              <button key={name} type="button" aria-pressed={name === chosen.name} onClick={() => setTarget(name)}>
                <span>{name}</span>
                <i style={{ width: `${(100 * damage) / most}%` }} />
                <b>{damage.toFixed(2)}</b>
              </button>
            ))}
          </div>
        </>
      )}
    </section>
  );
}

function Spread({ target }: { target: OddsView['targets'][number] }) {
  const likely = [...target.atLeast.entries()].slice(1).filter(([, chance]) => chance >= LEAST_CHANCE);
  const stride = Math.ceil(likely.length / MOST_BARS);
  const bars = likely.filter((_, at) => at % stride === 0);
  return (
    <figure>
      <h3>Chance of this many wounds or more on {target.name}</h3>
      <ol class="columns">
        {bars.map(([wounds, chance]) => (
          <li key={wounds} title={`${wounds} or more: ${chanceText(chance)}`}>
            <small>{bars.length > 9 ? chanceText(chance).replace('%', '') : chanceText(chance)}</small>
            <i style={{ height: `${4.5 * chance}rem` }} />
            <b>{wounds}</b>
          </li>
        ))}
      </ol>
      <figcaption class="muted">
        Models killed: {count(target.kills)} on average. All destroyed: {chanceText(target.destroy)}.{' '}
        {target.sampled ? `From ${count(target.sampled)} rolls, as it is too large to sum.` : 'These odds are exact.'}
      </figcaption>
    </figure>
  );
}

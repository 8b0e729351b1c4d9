import { useEffect, useRef, useState } from 'preact/hooks';
import type { ForceView } from '../views.ts';
import { Button, count, Select, wordsOf } from './parts.tsx';
import { saveEdits } from './store.ts';

type Army = Pick<ForceView, 'counts' | 'random'>;

export function Armies({ id, forces }: { id: string; forces: ForceView[] }) {
  return (
    <div class="armies">
      {forces.map((force) => (
        <ArmyList key={force.path} game={id} force={force} />
      ))}
    </div>
  );
}

function ArmyList({ game, force }: { game: string; force: ForceView }) {
  const { path, units } = force;
  // Clicks show at once, and the file's own list comes back when all are saved.
  const [shown, setShown] = useState<Army>(force);
  const unsaved = useRef(0);
  useEffect(() => {
    if (unsaved.current === 0) setShown(force);
  }, [force]);
  const { counts, random } = shown;
  const name = wordsOf(path.replace(/^forces\./, ''));
  const unitOf = (wanted: string) => units.find((unit) => unit.name === wanted);
  const isPriced = units.some(({ cost }) => cost !== undefined);
  const total = counts.reduce((sum, [unit, copies]) => sum + copies * (unitOf(unit)?.cost ?? 0), 0);
  const factions = [...new Set(units.flatMap(({ faction }) => faction ?? []))];

  const save = async (army: Army) => {
    setShown(army);
    unsaved.current++;
    const value = army.random ? { random: army.random } : Object.fromEntries(army.counts);
    const isSaved = await saveEdits(game, `The army of ${name}`, [
      { path, value, was: JSON.stringify(random ?? counts) },
    ]);
    unsaved.current--;
    if (!isSaved) setShown(force);
  };
  const change = (unit: string, by: number) => {
    const all = new Map(counts);
    all.set(unit, (all.get(unit) ?? 0) + by);
    return save({ counts: [...all].filter(([, copies]) => copies > 0) });
  };
  const isFull = (wanted: string) => {
    const { unit, max = Infinity } = unitOf(unitOf(wanted)?.unit ?? '') ?? {};
    return counts.reduce((sum, [other, copies]) => sum + (unitOf(other)?.unit === unit ? copies : 0), 0) >= max;
  };
  const optionsOf = (faction: string | undefined) =>
    units.flatMap((unit) =>
      unit.faction !== faction ? (
        []
      ) : (
        <option key={unit.name} value={unit.name} disabled={isFull(unit.name)}>
          {unit.name}
          {unit.cost !== undefined && ` (${count(unit.cost)})`}
        </option>
      ),
    );
  return (
    <section class="card flush" aria-label={`The army of ${name}`}>
      <header class="card-head">
        <h2>{name}</h2>
        <strong class="total" role="status">
          {random
            ? 'Random lists'
            : isPriced
              ? `${count(total)} points`
              : `${counts.reduce((sum, [, copies]) => sum + copies, 0)} in all`}
        </strong>
      </header>
      {random ? (
        <div class="line">
          <label class="check">
            Points
            <input
              class="short"
              type="number"
              min="0"
              value={random.points}
              onChange={(event) =>
                save({ counts, random: { ...random, points: event.currentTarget.valueAsNumber || 0 } })
              }
            />
          </label>
          <Select
            aria-label="Faction"
            value={random.faction}
            options={[['', 'Any faction'], ...factions]}
            onChange={(faction) => save({ counts, random: { points: random.points, ...(faction && { faction }) } })}
          />
        </div>
      ) : (
        counts.map(([unit, copies]) => (
          <div key={unit} class="line unit">
            <span>{unit}</span>
            <div class="row">
              <Button look="quiet" icon="minus" label={`One fewer ${unit}`} onClick={() => change(unit, -1)} />
              <b>{copies}</b>
              <Button
                look="quiet"
                icon="plus"
                label={`One more ${unit}`}
                disabled={isFull(unit)}
                onClick={() => change(unit, 1)}
              />
              {isPriced && <span class="muted points">{count(copies * (unitOf(unit)?.cost ?? 0))}</span>}
            </div>
          </div>
        ))
      )}
      <div class="line">
        <select
          aria-label={`Add a unit to ${name}`}
          value=""
          onChange={(event) => change(event.currentTarget.value, 1)}
        >
          <option value="">{random ? 'Pick units instead…' : 'Add a unit…'}</option>
          {optionsOf(undefined)}
          {factions.map((faction) => (
            <optgroup key={faction} label={faction}>
              {optionsOf(faction)}
            </optgroup>
          ))}
        </select>
        {isPriced && !random && total > 0 && (
          <Button look="quiet" onClick={() => save({ counts: [], random: { points: total } })}>
            Use random lists
          </Button>
        )}
      </div>
    </section>
  );
}

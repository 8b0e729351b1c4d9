import type { Results } from '../../findings/results.ts';

/**
 * A study that asks its question in several settings has no games of its own. This gives it theirs, as if each
 * variant in each setting were one of its own. Any other results are given back as they are.
 */
export function withGamesOfSettings(whole: Results): Results {
  const { run } = whole;
  const settings = whole.repeats?.filter(({ by }) => by === run.study?.kind) ?? [];
  if (run.variants.length > 0 || settings.every((setting) => setting.run.variants.length === 0)) return whole;
  const nameIn = (setting: (typeof settings)[number], variant: string) =>
    setting.run.variants.length > 1 ? `${setting.name}, ${variant}` : setting.name;
  const rows = <Row extends { variant: string }>(of: (setting: Results) => Row[] | undefined) =>
    settings.flatMap((setting) =>
      (of(setting) ?? []).map((row) => ({ ...row, variant: nameIn(setting, row.variant) })),
    );
  // A patch is against its own setting's base, and so means nothing here.
  const variants = settings.flatMap((setting) =>
    setting.run.variants.map((variant) => ({ ...variant, name: nameIn(setting, variant.name), patch: undefined })),
  );
  return {
    ...whole,
    run: { ...run, variants },
    winRates: rows((setting) => setting.winRates),
    endings: rows((setting) => setting.endings),
    metrics: rows((setting) => setting.metrics),
    distributions: rows((setting) => setting.distributions),
    actions: rows((setting) => setting.actions),
    byRound: rows((setting) => setting.byRound),
    pointsByRound: rows((setting) => setting.pointsByRound),
    leaders: rows((setting) => setting.leaders),
  };
}

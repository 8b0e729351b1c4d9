import { strToU8, zipSync } from 'fflate';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { write } from './folder.ts';

export const armies = `import { bool, choice, defineGame, force, int, number, rowOf, table, text, win } from 'evenkeel';
const columns = {
  cost: int(100, { min: 0 }), maxDamage: int(3, { max: 20 }), weight: number(1), air: bool(false),
  role: choice(['line', 'heavy support']), weapon: rowOf('gear.weapons'), motto: text(''),
};
export default defineGame({
  name: 'armies',
  params: {
    gear: { weapons: table({ dice: int(1) }, { sword: {}, longBow: {} }) },
    units: table(columns, { tank: {}, lightScout: { cost: 60 } }),
    army: force('units', ['tank']),
  },
  sides: () => ['red', 'blue'],
  setup: () => ({}), actor: () => 0, actions: () => ['go'], apply() {}, outcome: () => win(0),
});
`;

/** Loads the game above with these files and parameters. */
export function loadWith(files, params, flags?) {
  write({ 'game.ts': armies, ...files });
  return loadExperiment({ game: './game.ts', params }, flags);
}

export const loadUnits = (content, file = 'u.csv') => loadWith({ [file]: content }, { units: file });
export const settingsOf = async (loading) => (await loading).experiment.base.params;

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const relation = (id, kind, target) => `<Relationship Id="${id}" Type="${RELATIONS}/${kind}" Target="${target}"/>`;

/** The styles of `workbook`, by what they show. */
export const STYLE = { date: 1, percent: 2, points: 3, customDate: 4 };
const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[Red]0&quot; pts&quot;"/>
  <numFmt numFmtId="165" formatCode="dd\\.mm"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
  <cellXfs>${[0, 16, 9, 164, 165].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`;

/** An xlsx file. A sheet is its rows, or its XML; a cell is a value, or `{ attributes, xml }`. */
export function workbook(sheets, { hidden = [], settings = '' } = {}) {
  const strings = [];
  const cellXml = (value, address) => {
    if (value === null) return `<c r="${address}"/>`;
    if (typeof value === 'object') return `<c r="${address}" ${value.attributes ?? ''}>${value.xml}</c>`;
    if (typeof value === 'string') return `<c r="${address}" t="s"><v>${strings.push(value) - 1}</v></c>`;
    return `<c r="${address}" t="${typeof value === 'boolean' ? 'b' : 'n'}"><v>${Number(value)}</v></c>`;
  };
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, at) => cellXml(cell, String.fromCharCode(65 + at) + (row + 1))).join('')}</row>`;
  const sheetXml = (rows) => (Array.isArray(rows) ? `<sheetData>${rows.map(rowXml).join('')}</sheetData>` : rows);
  const names = Object.keys(sheets);
  const entry = (name, id) => `<sheet name="${name}" r:id="s${id}" ${hidden.includes(name) ? 'state="hidden"' : ''}/>`;
  const parts = {
    '_rels/.rels': `<Relationships>${relation('b', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><sheets>${names.map(entry).join('')}</sheets>${settings}</workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, id) => relation(`s${id}`, 'worksheet', `${id}.xml`)).join('')}
      ${relation('t', 'sharedStrings', '/xl/strings.xml')}${relation('y', 'styles', 'styles.xml')}</Relationships>`,
    ...Object.fromEntries(
      names.map((name, id) => [`xl/${id}.xml`, `<worksheet>${sheetXml(sheets[name])}</worksheet>`]),
    ),
    'xl/strings.xml': `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
    'xl/styles.xml': STYLES,
  };
  const packed = Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(packed), { level: 1, mtime: new Date(2020, 0, 1) }));
}

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/input/problems.ts';
import { causeOf, readAddress } from '../../src/play/queue/address.ts';
import { objectionToRun } from '../../src/play/queue/rules-check.ts';
import { SOFTWARE } from '../../src/play/queue/run-registry.ts';

test.each([
  ['redis://box', 'redis://box:6379', { host: 'box', port: 6379, db: 0, tls: undefined }],
  [
    'rediss://ann:pw@box:7000/2',
    'rediss://box:7000/2',
    { username: 'ann', password: 'pw', tls: { servername: 'box' } },
  ],
  ['rediss://[::1]/', 'rediss://[::1]:6379', { host: '::1', tls: { servername: undefined } }],
  ['redis://:a@b:100%@box', 'redis://box:6379', { host: 'box', username: undefined, password: 'a@b:100%' }],
])('%s is read', (url, shown, login) => {
  expect(readAddress(url)).toMatchObject({ shown, login });
});

test('any password survives being written in an address', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (password) => {
      const { shown, login } = readAddress(`redis://:${encodeURIComponent(password)}@box`);
      expect([shown, login.password]).toEqual(['redis://box:6379', password]);
    }),
    { seed: 1 },
  );
});

test.each(['', 'box:6379', 'http://:sesame@box', 'redis://', 'redis://sesame:12/3@box', 'redis://sesame:1#2@box'])(
  '"%s" is refused, and not repeated',
  (url) => {
    expect(() => readAddress(url)).toThrow(InputError);
    expect(() => readAddress(url)).not.toThrow(/sesame/);
  },
);

test('an error that repeats the password is blanked', () => {
  const error = new Error("ERR unknown command 'hello', with args beginning with: 'sesame'");
  expect(causeOf(error, readAddress('redis://:sesame@box'))).toMatch(/with: '\*\*\*'$/);
});

test.each([
  ['another version', { software: 'evenkeel 0.0.1 on Node 18' }, /the run has evenkeel 0.0.1 on Node 18/],
  ['a file above its folder', { conditions: { folder: '', rules: { files: { '../g.ts': '' } } } }, /outside/],
  ['a folder above its own', { conditions: { folder: '../work2', rules: { files: { './g.ts': '' } } } }, /outside/],
])('a worker objects to %s', (_, info, reason) => {
  expect(objectionToRun({ software: SOFTWARE, ...info }, 'work')).toMatch(reason);
});

// The process behind `ChildThreads`.
import { joinParent } from './child.ts';
import type { Request, Response } from './child-threads.ts';
import { Threads } from './threads.ts';

let pool: Threads | undefined;

const send = joinParent<Request, Response>(({ id, batch, threads, isTraced }) => {
  pool ??= new Threads(threads, true);
  pool.play(batch, isTraced ? (slow) => send({ slow }) : undefined).then(
    (result) => send({ id, result }),
    (error) => send({ id, error }),
  );
});

import { InputError } from '../input/problems.ts';
import { Child, moduleUrl } from '../play/child.ts';
import { StaleError } from './folder.ts';
import type { Subject } from './game.ts';
import type { Calls, Reply, Request } from './game-main.ts';

/** Seconds for one answer. The computer player may think for long, and a page of a replay is many moves. */
const PATIENCE: Partial<Record<keyof Calls, number>> = { seat: 55, replay: 180 };
const USUAL_PATIENCE = 30;
const MOST_OPEN = 3;

/** One game's process, started when it is first asked something. */
class GameProcess {
  private child: Child<Request, Reply> | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private hear: (reply: Reply) => void = () => {};

  /** One request at a time. */
  ask(request: () => Request): Promise<unknown> {
    const asked = this.last.then(() => this.send(request()));
    this.last = asked.catch(() => {});
    return asked;
  }

  close(): void {
    this.child?.kill();
    this.child = undefined;
  }

  private async send(request: Request): Promise<unknown> {
    const child = this.child ?? this.start();
    const seconds = PATIENCE[request.call] ?? USUAL_PATIENCE;
    let waited = 0;
    const watch = setInterval(() => {
      if (++waited < seconds) return;
      this.hear({
        error: `The game gave no answer in ${seconds} s, and was stopped. Its code may hang.`,
        isStale: false,
      });
      this.close();
    }, 1000);
    const reply = await new Promise<Reply>((resolve) => {
      this.hear = resolve;
      child.send(request);
    }).finally(() => clearInterval(watch));
    if ('value' in reply) return reply.value;
    throw new (reply.isStale ? StaleError : InputError)(reply.error);
  }

  private start(): Child<Request, Reply> {
    const child = new Child<Request, Reply>(moduleUrl('./game-main', import.meta.url), {
      onMessage: (reply) => this.hear(reply),
      onOutput() {},
    });
    this.child = child;
    void child.ended.then((cause) => {
      if (this.child !== child) return;
      this.child = undefined;
      this.hear({ error: `The game ${cause}.`, isStale: false });
    });
    return child;
  }

  /** Code is loaded once in a process, so a changed file needs a new one. */
  restart(): void {
    this.last = this.last.then(() => this.close());
  }
}

/** The games that are open, each in a process of its own. */
export class GameProcesses {
  private readonly open = new Map<string, GameProcess>();
  private revision = 0;

  ask<Call extends keyof Calls>(subject: Subject, call: Call, input?: Parameters<Calls[Call]>[1]) {
    const process = this.open.get(subject.id) ?? new GameProcess();
    this.open.delete(subject.id);
    this.open.set(subject.id, process);
    for (const idle of [...this.open.values()].slice(0, -MOST_OPEN)) idle.restart();
    return process.ask(() => ({ subject, revision: this.revision, call, input })) as Promise<
      Awaited<ReturnType<Calls[Call]>>
    >;
  }

  filesChanged(isCode = false): void {
    this.revision++;
    if (isCode) for (const process of this.open.values()) process.restart();
  }

  close(): void {
    for (const process of this.open.values()) process.close();
  }
}

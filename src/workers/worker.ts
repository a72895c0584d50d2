import { randomUUID } from 'node:crypto';
import { traceOf, UsageError } from '../core/errors.ts';
import { repeatedly } from '../core/repeatedly.ts';
import type { ReadImage } from '../core/transcript.ts';
import { count } from '../core/words.ts';
import { loadProject } from '../project/load-project.ts';
import { sharedModels } from '../runs/shared-models.ts';
import { inScope, type Workspace } from '../runs/workspace.ts';
import { storedImages } from '../store/cases.ts';
import { type Dispatch, liveDispatches } from '../store/workers/dispatches.ts';
import { removeWorker, reportWorker, type Stance } from '../store/workers/roll-call.ts';
import { isOutage, throughOutages } from '../store/workers/through-outages.ts';
import type { WorkQueue } from '../store/workers/work-queue.ts';
import { joinRun } from './join-run.ts';
import { Shift } from './shift.ts';

/** Well within the shortest `takeOver`. */
const BEAT_MS = 250;
const POLL_MS = 50;

export interface WorkerSetting {
  name: string;
  slots: number;
  queue: WorkQueue;
  hasCodeChanged(): Promise<boolean>;
  tell(notice: string): void;
}

interface Post {
  dispatch: Dispatch;
  stance: Stance;
  /** Aborted to drop the items in hand. */
  over: AbortController;
  /** Present while it takes items. */
  shift?: Shift;
  renewedAt: number;
  ended?: Promise<void>;
}

/** Joins every distributed run that it can reproduce, and shares its slots among them. */
export class Worker {
  samples = 0;
  readonly #id = randomUUID();
  readonly #workspace: Workspace;
  readonly #setting: WorkerSetting;
  readonly #posts = new Map<string, Post>();
  #wake = () => {};
  #isOffline = false;
  #lastFault = '';

  constructor(workspace: Workspace, setting: WorkerSetting) {
    this.#workspace = workspace;
    this.#setting = setting;
  }

  /** Works until the workspace's signal aborts, then finishes the items in hand. */
  async run(): Promise<void> {
    const { signal, store } = this.#workspace;
    const heartbeat = repeatedly(BEAT_MS, () => this.#reporting(() => this.#beat()));

    for (let turn = 0; !signal.aborted; turn++) await this.#rest(() => this.#fill(turn));
    if (this.#load > 0) this.#setting.tell(`Finishing ${count(this.#load, 'sample')} before it stops.`);
    while (this.#load > 0) await this.#rest(async () => {});

    await heartbeat.stop();
    for (const { over } of this.#posts.values()) over.abort();
    await Promise.all([...this.#posts.values()].map(({ ended }) => ended));
    await this.#reporting(() => removeWorker(store, this.#id));
  }

  get #load(): number {
    return [...this.#posts.values()].reduce((sum, { shift }) => sum + (shift?.load ?? 0), 0);
  }

  /** Does `step`, then waits until an item ends or it is time to look again. */
  async #rest(step: () => Promise<void>): Promise<void> {
    const woken = new Promise<void>((resolve) => {
      this.#wake = resolve;
    });
    await this.#reporting(step);
    const timer = setTimeout(this.#wake, this.#isOffline || this.#posts.size === 0 ? BEAT_MS : POLL_MS);
    await woken;
    clearTimeout(timer);
  }

  /** Each run is asked first in its turn, so that a long one does not shut out a short one. */
  async #fill(turn: number): Promise<void> {
    const posts = [...this.#posts.values()];
    for (const index of posts.keys()) {
      const post = posts[(index + turn) % posts.length];
      const free = this.#setting.slots - this.#load;
      if (free <= 0) return;
      if (!post?.shift || post.over.signal.aborted) continue;
      const onEnd = (error: unknown) => {
        if (error !== undefined) this.#refuse(post, error);
        this.#wake();
      };
      // A run would wait for ever for a worker that says it is working and can take nothing.
      await post.shift
        .take(free, onEnd)
        .catch((error) => (isOutage(error) ? Promise.reject(error) : onEnd(error)));
    }
  }

  async #beat(): Promise<void> {
    const { store, signal } = this.#workspace;
    const live = await liveDispatches(store);
    if (this.#isOffline) this.#setting.tell('The database is back.');
    this.#isOffline = false;
    for (const [id, post] of this.#posts) {
      if (!live.some((dispatch) => dispatch.id === id)) {
        post.over.abort();
        void post.ended?.then(() => this.#posts.get(id) === post && this.#posts.delete(id));
      } else if (performance.now() - post.renewedAt >= (post.dispatch.takeOver * 1000) / 5) {
        await post.shift?.renew();
        post.renewedAt = performance.now();
      }
    }
    for (const dispatch of live) if (!this.#posts.has(dispatch.id) && !signal.aborted) this.#join(dispatch);

    const { name, slots } = this.#setting;
    const stances = Object.fromEntries([...this.#posts].map(([id, { stance }]) => [id, stance]));
    await reportWorker(store, { id: this.#id, name, slots, stances });
  }

  #join(dispatch: Dispatch): void {
    const post: Post = {
      dispatch,
      stance: { state: 'preparing' },
      over: new AbortController(),
      renewedAt: 0,
    };
    this.#posts.set(dispatch.id, post);
    const { signal } = post.over;
    post.ended = throughOutages(() => this.#serve(post), signal).catch((error) => this.#refuse(post, error));
  }

  /** The files are read afresh for each run. What it opens is closed when the run is over. */
  async #serve(post: Post): Promise<void> {
    const { dispatch, over } = post;
    const { signal } = over;
    const { queue, hasCodeChanged, tell } = this.#setting;
    const project = await loadProject(this.#workspace.project.configFile);
    await inScope({ ...this.#workspace, project, signal }, async (scope) => {
      const workspace = { ...scope, models: sharedModels(scope) };
      const readStored = storedImages(scope.store);
      const readImage: ReadImage = (image) => throughOutages(() => readStored(image), signal);
      const joined = await joinRun(workspace, dispatch, { readImage, hasCodeChanged });
      if (signal.aborted) return;

      const shift = new Shift(workspace, queue, dispatch, joined);
      post.shift = shift;
      post.stance = { state: 'working' };
      tell(`Run ${dispatch.run}: joined.`);
      this.#wake();
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
      await shift.end();
      this.samples += shift.completed;
      tell(`Run ${dispatch.run}: left, after ${count(shift.completed, 'sample')}.`);
    });
  }

  /** Such as for other files or a wrong key. Its items go back to the queue, for the others. */
  #refuse(post: Post, error: unknown): void {
    if (post.over.signal.aborted) return;
    const because = faultOf(error);
    post.stance = { state: 'refused', because };
    post.over.abort();
    this.#setting.tell(`Run ${post.dispatch.run}: refused. ${because}`);
  }

  /** A fault is told once, and the step tried again later. */
  async #reporting(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (isOutage(error)) {
        if (!this.#isOffline) this.#setting.tell('The database cannot be reached. The worker waits for it.');
        this.#isOffline = true;
      } else if (faultOf(error) !== this.#lastFault) {
        this.#lastFault = faultOf(error);
        this.#setting.tell(this.#lastFault);
      }
    }
  }
}

export const FAULT = 'Countersign failed: ';

/** Any other error's message may quote a patient. */
export function faultOf(error: unknown): string {
  return error instanceof UsageError ? error.message : FAULT + traceOf(error);
}

import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { largeFiles } from '../project/large-files.ts';

/** Node's own modules come compiled, but only for V8's default flags. So those that a run needs are loaded first. */
const NEEDED = 'assert child_process console crypto fs/promises http http2 perf_hooks tls vm zlib'.split(' ');
const MOST_YOUNG_BYTES = 32 * 2 ** 20;
const LEAST_YOUNG_BYTES = 8 * 2 ** 20;

let youngLimit = MOST_YOUNG_BYTES;
let youngMayGrow = true;
/** How many looks must find it small before it may grow. */
let patience = 1;
let timesSmall = 0;

/** V8's defaults suit a large server. The library leaves them alone, but this process is ours. */
export function tuneEngine(): void {
  for (const name of NEEDED) process.getBuiltinModule(name);
  // Otherwise the heap grows to four times what is in use before it is collected.
  setFlagsFromString('--heap-growing-percent=25');
  // Otherwise even the shortest run waits at exit until the HTTP parser's WebAssembly has been optimised.
  setFlagsFromString('--wasm-tiering-budget=200000000');

  setTimeout(watchYoungGeneration, 100).unref();
  largeFiles.subscribe(tuneForLargeInput);
}

/** What is read stays in use, so room for garbage in proportion to it would be wasted. */
function tuneForLargeInput(): void {
  stopYoungGrowth();
  setFlagsFromString('--heap-growing-percent=5');
  // Optimising the HTTP parser would take 20 MiB that are never given back.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
}

/** A server keeps little, so the settings above would have it collect many times a second under load. */
export function tuneForServing(): void {
  largeFiles.unsubscribe(tuneForLargeInput);
  setFlagsFromString('--heap-growing-percent=150');
}

/** For work that never pauses, and so would outrun the timer. */
export function stopYoungGrowth(): void {
  youngLimit = LEAST_YOUNG_BYTES;
  // One look may fall in a short pause of that work, which would then grow it to the full.
  patience = 10;
  timesSmall = 0;
  letYoungGrow(false);
}

/**
 * Node 24 lets the young generation reach 128 MiB. Its limit is fixed at start-up, but its growth can be stopped.
 * V8 also shrinks it in a lull, and it must be able to grow back.
 */
function watchYoungGeneration(): void {
  const young = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space');
  const size = young?.space_size ?? youngLimit;
  timesSmall = size < LEAST_YOUNG_BYTES ? timesSmall + 1 : 0;
  if (size >= youngLimit) letYoungGrow(false);
  else if (timesSmall >= patience) letYoungGrow(true);
  // Growing back, it could double well past a low limit between two slow looks.
  const isNearLimit = youngMayGrow && youngLimit === LEAST_YOUNG_BYTES;
  setTimeout(watchYoungGeneration, isNearLimit ? 10 : 100).unref();
}

function letYoungGrow(may: boolean): void {
  if (may !== youngMayGrow) setFlagsFromString(`--semi-space-growth-factor=${may ? 2 : 1}`);
  youngMayGrow = may;
}

/** Fetches a place's tiles of heights, and keeps them in the browser's cache. It runs in the worker. */

const CONNECTIONS = 4;
const TIMEOUT_S = 15;
/** Before the second and the third try, unless the server asks for longer. */
const PAUSES_S = [0.5, 1.5];
const LONGEST_PAUSE_S = 10;
const LARGEST_TILE = 4 << 20;
const MOST_CACHED = 1000;

/** It throws unless the bytes are a whole tile. */
type Check = (bytes: Uint8Array) => void;

async function bodyOf(response: Response): Promise<Blob> {
  const pieces: BlobPart[] = [];
  let length = 0;
  const reader = response.body?.getReader();
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    length += piece.value.length;
    if (length > LARGEST_TILE) throw new RangeError('the server sent over 4 MiB, which is no tile');
    pieces.push(piece.value);
  }
  return new Blob(pieces);
}

/** A failure has `wait`, in seconds, if another try is worth making. */
async function request(url: string): Promise<Blob | { cause: string; wait?: number }> {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_S * 1000);
    // The browser's own cache would keep junk as well.
    const response = await fetch(url, { signal, cache: 'no-store', credentials: 'omit' });
    if (response.ok) return await bodyOf(response);
    const mayPass = response.status >= 500 || response.status === 429;
    const wait = mayPass ? Number(response.headers.get('retry-after')) || 0 : undefined;
    return { cause: `the server answered ${response.status}`, wait };
  } catch (error) {
    if (error instanceof RangeError) return { cause: error.message };
    if (error instanceof DOMException) return { cause: `the server did not answer within ${TIMEOUT_S} s` };
    return { cause: 'the server could not be reached, or does not let pages read it', wait: 0 };
  }
}

async function tile(url: string, check: Check, cache?: Cache): Promise<Blob> {
  const kept = await cache?.match(url);
  if (kept) return kept.blob();
  for (let tries = 0; ; tries++) {
    const answer = await request(url);
    if (answer instanceof Blob) {
      check(new Uint8Array(await answer.arrayBuffer()));
      await cache?.put(url, new Response(answer)).catch(() => {});
      return answer;
    }
    const pause = Math.max(PAUSES_S[tries] ?? Infinity, answer.wait ?? Infinity);
    if (pause > LONGEST_PAUSE_S) throw new Error(answer.cause);
    await new Promise((resolve) => setTimeout(resolve, pause * 1000));
  }
}

/** Takes each tile's name and URL, and gives its name and its file. */
export async function fetchTiles(wanted: [string, string][], check: Check): Promise<[string, Blob][]> {
  // Only secure pages have a cache.
  const cache = 'caches' in self ? await caches.open('burysu-tiles').catch(() => undefined) : undefined;
  const waiting = [...wanted];
  const files: [string, Blob][] = [];
  const fetchNext = async () => {
    const [name, url] = waiting.shift() ?? [];
    if (!name || !url) return;
    try {
      files.push([name, await tile(url, check, cache)]);
    } catch (error) {
      waiting.length = 0;
      throw new Error(`tile ${name} from ${new URL(url).host}: ${(error as Error).message}`, {
        cause: error,
      });
    }
  };
  // A server that is down hears of one tile only.
  await fetchNext();
  const drain = async () => {
    while (waiting.length > 0) await fetchNext();
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, drain));
  for (const old of (await cache?.keys())?.slice(0, -MOST_CACHED) ?? []) await cache?.delete(old);
  return files;
}

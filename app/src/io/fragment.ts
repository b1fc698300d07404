/** A document as text for a link's fragment: deflated, and in URL-safe Base64. */

export const LARGEST_DOCUMENT = 32 * 2 ** 20;

export async function toFragment(document: string): Promise<string> {
  const deflated = new Blob([document]).stream().pipeThrough(new CompressionStream('deflate-raw'));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** It rejects with a cause that the user can be told. */
export async function fromFragment(fragment: string): Promise<Uint8Array> {
  const bytes = await inflate(fragment).catch(() => {
    throw new Error('it is damaged or was cut short');
  });
  if (!bytes) throw new Error('its scene is over 32 MiB');
  return bytes;
}

async function inflate(base64: string): Promise<Uint8Array | undefined> {
  const binary = atob(base64.replaceAll('-', '+').replaceAll('_', '/'));
  const deflated = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  // A piece inflates all at once, by up to a thousand times.
  const PIECE = 4096;
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (stream) =>
      offset < deflated.length
        ? stream.enqueue(deflated.subarray(offset, (offset += PIECE)))
        : stream.close(),
  });
  const reader = pieces.pipeThrough(new DecompressionStream('deflate-raw')).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > LARGEST_DOCUMENT) return void reader.cancel().catch(() => {});
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** The optional language model. Its address is remembered, and its key only for as long as the page is open. */

import type { Reply } from '../generated/api';
import { scene } from '../state/scene.svelte';

const STORED_AS = 'burysu-model';
const LARGEST_RESPONSE = 2 ** 20;

interface Settings {
  isOn: boolean;
  url: string;
  name: string;
  seconds: number;
}

function remembered(): Partial<Settings> {
  try {
    return JSON.parse(localStorage.getItem(STORED_AS) ?? '{}');
  } catch {
    return {};
  }
}

/** Takes a bare server, one that ends in `/v1`, or the whole address. */
function endpoint(url: string): string {
  const base = url.trim().replace(/(\/chat\/completions)?\/*$/, '');
  return `${base}${base.split('/').length > 3 ? '' : '/v1'}/chat/completions`;
}

async function textWithin(response: Response): Promise<string | undefined> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  for (let part = await reader?.read(); part?.value !== undefined; part = await reader?.read()) {
    text += part.value;
    if (text.length > LARGEST_RESPONSE) return void reader?.cancel();
  }
  return text;
}

class Model {
  settings = $state<Settings>({ isOn: false, url: '', name: '', seconds: 30, ...remembered() });
  key = $state('');

  remember() {
    try {
      localStorage.setItem(STORED_AS, JSON.stringify(this.settings));
    } catch {
      // Without storage, the settings last as long as the page.
    }
  }

  /** Does what a sentence asks. The scene stays free for other work while a model thinks. */
  async prompt(text: string): Promise<Reply> {
    const warnings: string[] = [];
    const query = this.settings.isOn
      ? scene.engine.queryModel(text, this.settings.name.trim() || 'default', (body) => this.#post(body))
      : undefined;
    const advice = await query?.catch((cause) => void warnings.push(String(cause)));
    const reply = await scene.engine.request({ type: 'prompt', text, advice });
    return { ...reply, warnings: [...(reply.warnings ?? []), ...warnings] };
  }

  /** It rejects with the status of a refusal, or with words that hold nothing that was sent or received. */
  async #post(body: string): Promise<string> {
    const { url, seconds } = this.settings;
    const key = this.key.trim();
    const signal = AbortSignal.timeout(seconds * 1000);
    const headers = { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) };
    let cause: string | number;
    try {
      const response = await fetch(endpoint(url), {
        method: 'POST',
        headers,
        body,
        signal,
        redirect: 'error',
        credentials: 'omit',
        referrerPolicy: 'no-referrer',
      });
      const text = response.ok ? await textWithin(response) : undefined;
      if (text !== undefined) return text;
      cause = response.ok ? 'its answer is over 1 MiB' : response.status;
    } catch {
      cause = signal.aborted
        ? `it did not answer within ${seconds} s; a model that thinks first may need longer`
        : 'its server could not be reached, or does not allow this page';
    }
    return Promise.reject(cause);
  }
}

export const model = new Model();

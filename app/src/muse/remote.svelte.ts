/** The socket to a controlling program: one line in, one JSON result out, in order. */

import { messageOf } from '../errors';
import type { Reply } from '../generated/api';
import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';

const LONGEST_MESSAGE = 2 ** 20;
const MOST_WAITING = 10_000;
const MOST_WAITING_CHARACTERS = 2 ** 26;
const RETRY_MS = { first: 250, longest: 5000 };

function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

function refusal(message: unknown): string | undefined {
  if (typeof message !== 'string') return 'a message must be text';
  if (message.length > LONGEST_MESSAGE) return `a message may have ${LONGEST_MESSAGE} characters`;
  if (/[\r\n]/.test(message.trim())) return 'a message must be one line';
}

class Remote {
  url = $state.raw<URL>();
  status = $state<'off' | 'asking' | 'connecting' | 'connected'>('off');
  #socket: WebSocket | undefined;
  #retry = RETRY_MS.first;

  /** Takes the page's `repl` parameter. A link alone must not hand the scene to a stranger. */
  begin(address: string | null) {
    if (address === null) return;
    const url = URL.parse(address);
    if (!url || !['ws:', 'wss:'].includes(url.protocol)) {
      return toasts.show('error', 'Could not connect: repl takes an address such as ws://localhost:7995');
    }
    this.url = url;
    this.status = 'asking';
    if (isLoopback(url)) this.connect();
  }

  connect() {
    this.status = 'connecting';
    try {
      this.#socket = this.#open(new WebSocket(this.url ?? ''));
    } catch (error) {
      this.status = 'off';
      toasts.show('error', `Could not connect: ${messageOf(error)}`);
    }
  }

  disconnect() {
    this.status = 'off';
    this.#socket?.close();
    this.#socket = undefined;
  }

  #open(socket: WebSocket): WebSocket {
    let turn = Promise.resolve();
    let waiting = 0;
    let characters = 0;
    socket.onopen = () => {
      this.status = 'connected';
      this.#retry = RETRY_MS.first;
    };
    socket.onclose = () => {
      if (this.#socket !== socket) return;
      this.status = 'connecting';
      setTimeout(() => this.#socket === socket && this.connect(), this.#retry);
      this.#retry = Math.min(this.#retry * 2, RETRY_MS.longest);
    };
    socket.onmessage = ({ data }) => {
      const error = refusal(data);
      const line: string = error ? '' : data;
      waiting += 1;
      characters += line.length;
      if (waiting > MOST_WAITING || characters > MOST_WAITING_CHARACTERS)
        return socket.close(4008, 'too many lines are waiting');
      turn = turn.then(async () => {
        // Lines that outlive their socket are dropped, since nobody would hear what they did.
        if (socket.readyState !== WebSocket.OPEN) return;
        const reply: Reply = error
          ? { ok: false, error }
          : await scene.engine.request({ type: 'line', line });
        waiting -= 1;
        characters -= line.length;
        if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(reply));
      });
    };
    return socket;
  }
}

export const remote = new Remote();

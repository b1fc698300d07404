/** Speech to text, where the browser has it. */

import { toasts } from '../state/toasts.svelte';

/** What we use of the Web Speech API, which TypeScript does not declare. */
interface Recognition {
  lang: string;
  interimResults: boolean;
  onresult: (event: { results: Iterable<ArrayLike<{ transcript: string }>> }) => void;
  onerror: (event: { error: string }) => void;
  onend: () => void;
  start(): void;
  stop(): void;
}

const offered = window as Partial<
  Record<'SpeechRecognition' | 'webkitSpeechRecognition', new () => Recognition>
>;
const Recogniser = offered.SpeechRecognition ?? offered.webkitSpeechRecognition;

export class Dictation {
  readonly isOffered = Recogniser !== undefined;
  /** Whether the user has heard that audio may leave the machine, and agreed. */
  isAllowed = false;
  #recognition = $state.raw<Recognition>();

  get isListening(): boolean {
    return this.#recognition !== undefined;
  }

  start(hear: (text: string) => void) {
    if (!Recogniser) return;
    const recognition = Object.assign(new Recogniser(), { lang: 'en', interimResults: true });
    recognition.onresult = ({ results }) =>
      hear(Array.from(results, (result) => result[0]?.transcript).join(''));
    recognition.onerror = ({ error }) => toasts.show('error', `Could not take dictation: ${error}`);
    recognition.onend = () => (this.#recognition = undefined);
    recognition.start();
    this.#recognition = recognition;
  }

  stop() {
    this.#recognition?.stop();
  }
}

/** Short notices that lie over the picture for a while. */

import { messageOf } from '../errors';
import { plain } from './plain';

export interface Toast {
  id: number;
  kind: 'note' | 'warning' | 'error';
  text: string;
}

const SECONDS = { note: 4, warning: 10, error: 12 };
const MOST = 4;

class Toasts {
  list = $state.raw<Toast[]>([]);
  #nextId = 0;

  show(kind: Toast['kind'], message: string) {
    const text = kind === 'note' ? message : plain(message);
    const toast = { id: this.#nextId++, kind, text };
    this.list = [...this.list.filter((other) => other.text !== text), toast].slice(-MOST);
    setTimeout(() => this.dismiss(toast), SECONDS[kind] * 1000);
  }

  warn(warnings: string[] = []) {
    for (const warning of warnings) this.show('warning', warning);
  }

  dismiss(toast: Toast) {
    this.list = this.list.filter((other) => other !== toast);
  }

  /** Runs work, and shows its failure as "Could not `what`: cause". */
  async attempt(what: string, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.show('error', `Could not ${what}: ${messageOf(error)}`);
    }
  }
}

export const toasts = new Toasts();

/** What the reply sheet shows: the replies of the bar that was used last, or nothing while it is closed. */

import type { Snippet } from 'svelte';

class Sheet {
  content = $state.raw<Snippet>();
}

export const sheet = new Sheet();

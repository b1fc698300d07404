/** What the reply panel shows: the replies of the bar that was used last, or nothing while it is closed. */

import type { Snippet } from 'svelte';

class ReplyPanel {
  content = $state.raw<Snippet>();
}

export const replyPanel = new ReplyPanel();

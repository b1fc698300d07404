<!-- An icon's button. Where there is no room for a word beneath it, a tooltip names it. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    Icon: LucideIcon;
    label: string;
    hint: string;
    /** The word beneath the icon. */
    text?: string;
  }

  const { Icon, label, hint, text, class: classes, ...attributes }: Props = $props();
</script>

<button
  class={['button quiet', text ? 'stacked' : 'round', classes]}
  aria-label={label}
  title={text ? undefined : label}
  data-hint="{label}. {hint}"
  {...attributes}
>
  <Icon />{text}
</button>

<!-- A round button that shows only an icon. The status line gives its name and what it does. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    Icon: LucideIcon;
    label: string;
    hint: string;
  }

  const { Icon, label, hint, class: classes, ...attributes }: Props = $props();
</script>

<button
  class={['button round quiet', classes]}
  aria-label={label}
  data-hint="{label}. {hint}"
  {...attributes}
>
  <Icon />
</button>

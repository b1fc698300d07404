<!-- Shows that another program is in control, and asks before one on another machine is. -->
<script lang="ts">
  import { Plug, Unplug } from '@lucide/svelte';
  import ConfirmDialog from '../controls/ConfirmDialog.svelte';
  import { remote } from './remote.svelte';
</script>

{#if remote.status === 'asking'}
  <ConfirmDialog
    title="Let another machine control the studio?"
    yes="Connect"
    onanswer={(agrees) => (agrees ? remote.connect() : remote.disconnect())}
  >
    This link connects to <b>{remote.url?.host}</b>, which could then read and change any scene that you open
    here.
  </ConfirmDialog>
{:else if remote.status !== 'off'}
  {const isConnected = $derived(remote.status === 'connected')}
  <button
    class={['button small', { strong: isConnected }]}
    aria-live="polite"
    data-hint="Another program sends console lines here. Click to disconnect it."
    onclick={() => remote.disconnect()}
  >
    {#if isConnected}<Plug />{:else}<Unplug />{/if}
    {isConnected ? 'Connected to' : 'Waiting for'}
    {remote.url?.host}
  </button>
{/if}

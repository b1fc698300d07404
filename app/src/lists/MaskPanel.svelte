<!-- The controls of one mask. While they show, so does the mask, as a tint on the land. -->
<script lang="ts">
  import { Trash2 } from '@lucide/svelte';
  import { untrack } from 'svelte';
  import Brushes from '../controls/Brushes.svelte';
  import { itemFields, type Field } from '../controls/field';
  import FieldControl from '../controls/FieldControl.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import ConfirmDialog from '../controls/ConfirmDialog.svelte';
  import { addressOf, LISTS, removeItem, usesOf, type Item, type MaskUse } from '../state/lists';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';
  import MaskChooser from './MaskChooser.svelte';
  import NameField from './NameField.svelte';
  import PictureChooser from './PictureChooser.svelte';

  interface Props {
    mask: Item;
    /** Both are about a mask that this one refers to. */
    onedit: (id: number) => void;
    onadded: (id: number) => void;
  }

  const { mask, onedit, onadded }: Props = $props();
  const LABELS: Record<string, string> = { of: 'Copy of', with: 'Combine with', combine: 'How' };
  /** The share of the land's height by which an altitude slider runs beyond its foot and its top. */
  const ALTITUDE_MARGIN = 0.1;

  const address = $derived(addressOf(mask.id));
  const isPainting = $derived(workspace.brush !== undefined && workspace.brushItem === mask.id);
  const options = $derived(
    LISTS.mask.options.filter(({ name }) => name !== 'combine' || mask.values.with !== null),
  );
  /** What the mask would be taken from, while the user is asked whether to remove it. */
  let uses = $state.raw<MaskUse[]>();

  function tint(isOn: boolean) {
    void scene.ask({ type: 'line', line: `tint ${isOn ? address : 'off'}` });
  }

  $effect(() => {
    if (address) untrack(() => tint(true));
    return () => tint(false);
  });

  $effect(() => {
    if (isPainting) untrack(() => tint(true));
  });

  /** The declared slider for altitudes suits no land in particular, so it is fitted to this one. */
  function fitted(field: Field): Field {
    const { parameter } = field;
    const label = parameter.kind === 'feature' ? 'Feature' : (LABELS[parameter.name] ?? field.label);
    if (mask.kind !== 'altitude' || !['from', 'to'].includes(parameter.name)) return { ...field, label };
    const altitude = (share: number) =>
      Math.round(scene.altitudeOf(scene.number('terrain.base') + share * scene.number('terrain.height')));
    const least = altitude(-ALTITUDE_MARGIN);
    const most = Math.max(altitude(1 + ALTITUDE_MARGIN), least + 1);
    return { ...field, parameter: { ...parameter, slider: [least, most] } };
  }

  function remove(from: MaskUse[]) {
    void removeItem(
      mask,
      from.map(({ detach }) => detach),
    );
  }

  /** One use is the field that the mask was opened from, which needs no question. */
  async function askToRemove() {
    const found = await usesOf(mask);
    if (found.length > 1) uses = found;
    else remove(found);
  }

  function answer(agrees: boolean) {
    if (agrees && uses) remove(uses);
    uses = undefined;
  }
</script>

<p class="caption">{mask.declaration.help}</p>
{#if mask.kind === 'painted'}
  <Brushes only="paint" item={mask} />
{:else if mask.kind === 'image'}
  <PictureChooser item={mask} role="image" label="Image" hint={mask.declaration.help} />
{/if}
{#each itemFields( mask, [...mask.declaration.parameters, ...options] ).map(fitted) as field (field.parameter.name)}
  {#if field.parameter.kind === 'mask'}
    <MaskChooser {field} {onedit} {onadded} />
  {:else}
    <FieldControl {field} />
  {/if}
{/each}
<label class="setting" data-hint="Tint the land where the mask lies. The tint is no part of the scene.">
  Show on the land
  <input
    type="checkbox"
    checked={scene.state?.tint === mask.id}
    onchange={({ currentTarget }) => tint(currentTarget.checked)}
  />
</label>
<div class="actions">
  <NameField item={mask} label="The mask’s name" />
  <IconButton
    Icon={Trash2}
    label="Remove the mask"
    text="Remove"
    hint="Undo brings it back."
    onclick={askToRemove}
  />
</div>
{#if uses}
  <ConfirmDialog title="Remove this mask?" yes="Detach and remove" no="Keep it" onanswer={answer}>
    {mask.name} is the mask of {new Intl.ListFormat('en-GB').format(uses.map(({ user }) => user))}. They would
    be left without one.
  </ConfirmDialog>
{/if}

<style>
  .actions {
    display: flex;
    align-items: center;
  }
</style>

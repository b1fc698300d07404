<!-- The top bar's three flights. -->
<script lang="ts">
  import { MountainSnow, Orbit, Plane, Route } from '@lucide/svelte';
  import Menu, { type MenuItem } from '../controls/Menu.svelte';
  import { scene } from '../state/scene.svelte';

  const FLIGHTS = [
    ['Orbit the scene', Orbit, 'Circle the whole land once.'],
    ['Fly over the mountains', MountainSnow, 'Cross the high ground.'],
    ['Fly through the valley', Route, 'Keep low, between the slopes.'],
  ] as const;
  const items = FLIGHTS.map(([line, Icon, hint]): MenuItem => [
    line,
    Icon,
    hint,
    () => scene.run(line.toLowerCase()),
  ]);
</script>

<Menu
  label="Fly"
  Icon={Plane}
  hint="Fly the camera over the land. You can then save the flight as a video."
  {items}
/>

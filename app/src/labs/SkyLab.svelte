<!-- The sun, the clouds, the weather and the picture's tone. -->
<script lang="ts">
  import Controls from '../controls/Controls.svelte';
  import Section from '../controls/Section.svelte';
  import SunDome from '../controls/SunDome.svelte';
  import { pathsIn } from '../parameters';
  import TrueSun from './TrueSun.svelte';
</script>

<div><SunDome size={132} /></div>
<Section title="Sun and moon">
  <Controls paths={pathsIn('sky', /^(sun_|moon_|aurora|milky|exposure)/)} prefix="sun_" />
</Section>
<Section title="True sun"><TrueSun /></Section>
<Section title="Clouds">
  <Controls paths={pathsIn('sky', /^cloud_/)} prefix="cloud_" />
</Section>
<Section title="Low and high cloud">
  <Controls paths={pathsIn('sky', /^(stratus|mackerel|cirrus|veil)/)} />
</Section>
<Section title="Rain, snow and wind">
  <Controls paths={pathsIn('sky', /^(rain|snowfall|lightning|wetness|wind_)/)} />
</Section>
<Section title="Air"><Controls paths={pathsIn('sky', /^(haze|air)|_tint$/)} /></Section>
<Section title="Fog and mist"><Controls paths={pathsIn('sky', /^(fog|mist)/)} /></Section>
<Section title="Tone"><Controls paths={pathsIn('tone')} /></Section>

<style>
  div {
    padding: 8px 0 14px;
    text-align: center;
  }
</style>

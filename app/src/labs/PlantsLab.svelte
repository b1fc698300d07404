<!-- The wild plants, and the user's own layers. -->
<script lang="ts">
  import Brushes from '../controls/Brushes.svelte';
  import Controls from '../controls/Controls.svelte';
  import Section from '../controls/Section.svelte';
  import { pathsIn } from '../parameters';
  import Audit from './Audit.svelte';
  import PlantLayers from './PlantLayers.svelte';
  import SpeciesList from './SpeciesList.svelte';
</script>

<Section title="Woods and scrub">
  <Controls paths={[...pathsIn('plants'), ...pathsIn('material', /^(forest|conifers|palms|scrub)/)]} />
</Section>
<SpeciesList />
<Section title="Paint density"><Brushes only="plants" /></Section>
<Section title="Your layers"><PlantLayers /></Section>
<Section title="Audit" isIndependent><Audit /></Section>

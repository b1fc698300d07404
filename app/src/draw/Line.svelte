<!-- A line over the picture, in its feature's colour, with a dark edge so that it shows on snow too. -->
<script lang="ts">
  /** `kind` is a feature's, `sketch`, or `guide` for a dashed line. */
  const { d, kind }: { d: string; kind?: string } = $props();
</script>

<g class={kind}><path class="halo" {d} /><path {d} /></g>

<style>
  g {
    fill: none;
    stroke: var(--on-scrim);
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: var(--weight, 1.5px);
  }

  .halo {
    stroke: var(--night);
    stroke-opacity: 0.45;
    stroke-width: calc(var(--weight, 1.5px) + 2.5px);
  }

  .sketch {
    --weight: 2.5px;
  }

  .guide {
    --weight: 1.25px;

    stroke-dasharray: 3 6;
  }

  .peak,
  .ridge,
  .valley,
  .stamp {
    stroke: var(--sunlight);
  }

  .river,
  .lake {
    stroke: var(--axis-z);
  }

  .area {
    stroke: var(--axis-y);
  }

  .pad,
  .road {
    stroke: var(--axis-x);
  }
</style>

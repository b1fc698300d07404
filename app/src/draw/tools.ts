/** The Draw palette's tools, by the word that `add` takes. */

export interface Tool {
  /** What the user draws: one place, a line or a closed outline. */
  shape: 'place' | 'line' | 'outline';
  hint: string;
  /** SVG paths in a square of 24: the land, and what the tool adds in the accent colour. */
  icon: [land: string, mark: string];
}

export const TOOLS = {
  peak: {
    shape: 'place',
    hint: 'Raise a mountain, with spurs and valleys of its own.',
    icon: ['M2 20h20', 'M4 20 12 4l8 16M9 10l2 2 2-2 2 1'],
  },
  ridge: {
    shape: 'line',
    hint: 'Raise a crest along a line. Lower one of its points for a pass.',
    icon: ['M2 20h20M7 7l2 9M17 6l-1 9', 'M2 15l5-8 5 5 5-6 5 9'],
  },
  valley: {
    shape: 'line',
    hint: 'Cut a valley, from its head to its mouth.',
    icon: ['M2 8l3-3M22 8l-3-3', 'M5 5c3 6 2 14 7 14s4-8 7-14'],
  },
  plateau: {
    shape: 'outline',
    hint: 'Raise all that lies within an outline to one level.',
    icon: ['M2 19h20M9 12l-1 4M15 12l1 4', 'M3 19 6 8h12l3 11'],
  },
  basin: {
    shape: 'outline',
    hint: 'Sink all that lies within an outline to one level.',
    icon: ['M1 8h3M20 8h3', 'M4 8l3 9h10l3-9'],
  },
  coast: {
    shape: 'outline',
    hint: 'Outline the sea. It may reach beyond the edge of the land.',
    icon: ['M2 6h4l3 6 3 8', 'M10 12q2-2 4 0t4 0 4 0M14 17q2-2 4 0t4 0'],
  },
  river: {
    shape: 'line',
    hint: 'Carve a river from its source downhill. It runs on to a lake, the sea or the edge.',
    icon: ['M3 9l3-5 3 5M16 20l3-5 3 5', 'M15 3c-6 3 3 6-2 9s-7 4-7 9'],
  },
  lake: {
    shape: 'place',
    hint: 'Click in a hollow to fill it, or drag to dig a lake.',
    icon: ['M1 7l4 3c2 10 12 10 14 0l4-3', 'M6 11q2-2 4 0t4 0 4 0'],
  },
  area: {
    shape: 'outline',
    hint: 'Outline an area, to use as a mask or to keep clear of plants.',
    icon: ['M9 14l5-5M12 16l4-4', 'M4 8l8-5 9 6-3 11H6z'],
  },
  stamp: {
    shape: 'place',
    hint: 'Lay a landform or an elevation file into the land.',
    icon: ['M3 3h18v18H3z', 'M6 17l4-8 2 2 2-2 4 8'],
  },
  pad: {
    shape: 'place',
    hint: 'Level a site to build on.',
    icon: ['M1 20l4-4M19 13l4-7M9 13V9l3-3 3 3v4', 'M5 16l2-2h12'],
  },
  road: {
    shape: 'line',
    hint: 'Lay a road, which finds its own way between your points.',
    icon: ['M12 5v2M12 11v2M12 17v3', 'M9 4 4 20M15 4l5 16'],
  },
  trail: {
    shape: 'line',
    hint: 'Lay a footpath, which is narrower and steeper than a road.',
    icon: ['M2 21 12 3l10 18', 'M7 21l10-3-8-4 5-3'],
  },
  label: {
    shape: 'place',
    hint: 'Write a name over a place. Rename it to change the text.',
    icon: ['M2 21l10-6 10 6', 'M12 15V9M6 3h12v6H6z'],
  },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;

/** Pointer drags, for the shaded objects that can be dragged. */

import type { Attachment } from 'svelte/attachments';

export interface DragStep {
  /** Pixels moved since the last step. */
  moved: [number, number];
  /** Where the pointer is in the element: (0, 0) is its top left corner and (1, 1) its bottom right. */
  place: [number, number];
  event: PointerEvent;
}

export function placeIn(element: Element, { clientX, clientY }: MouseEvent): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function arrowOf(event: KeyboardEvent): [number, number] | undefined {
  return ARROWS[event.key];
}

export function dragged(onStep: (step: DragStep) => void, onEnd: () => void): Attachment<HTMLElement> {
  return (element) => {
    let last: PointerEvent | undefined;
    const step = (event: PointerEvent) => {
      if (!last) return;
      const moved: DragStep['moved'] = [event.clientX - last.clientX, event.clientY - last.clientY];
      last = event;
      onStep({ moved, place: placeIn(element, event), event });
    };
    element.style.touchAction = 'none';
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      step((last = event));
    };
    element.onpointermove = step;
    element.onlostpointercapture = () => {
      last = undefined;
      onEnd();
    };
  };
}

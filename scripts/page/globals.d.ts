// What the page's scripts find around them, and TypeScript does not know of.

declare const preactHooks: typeof import("preact/hooks");

type Children = import("preact").ComponentChildren;
type Drawn = import("preact").VNode<any>;
type Blanks = Record<string, Children>;

/** `h` in ui.js. A component must be given the properties that it takes, and no others. */
interface Hyperscript {
  (tag: string, ...propsAndChildren: any[]): Drawn;
  (component: () => Children, props?: { key: unknown }): Drawn;
  <P>(component: (props: P) => Children, props: NoInfer<Omit<P, "children">> & { key?: unknown }, ...children: Children[]): Drawn;
}

interface Navigator {
  audioSession?: { type: string }; // Safari's
}

// On the sound thread.
declare const sampleRate: number;
declare const currentTime: number;
declare class AudioWorkletProcessor {
  port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

// What the scripts in `perceive/` give to the ones beside this file.

declare function perceive(request: { selectors: string[] }): unknown;
declare function read(id: number): unknown;
declare function isAsPerceived(id: number): boolean;
declare function elementOf(id: number): Element | null;
declare function idOf(element: Element): number;
declare function shadowRootOf(element: Element): ShadowRoot | null;
declare function hoverTriggerOf(element: Element): Element | null;
declare function surfaceOf(element: Element): Element;
declare function toJson(value: unknown): string;
declare function tidy(text: string): string;
declare function throughShadows(lookUp: (root: Document | ShadowRoot) => Element | null): Element | null;

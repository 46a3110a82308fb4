// What the scripts in the folder above give to the ones beside this file.

declare function startFrame(callback: FrameRequestCallback): void;
declare function now(): number;
declare function watchShadow(root: ShadowRoot): void;

// What the scripts in the folder above give to the ones beside this file.

declare function startFrame(callback: FrameRequestCallback): void;

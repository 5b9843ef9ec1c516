import { run } from "./run.js";

globalThis.onPage = run;
globalThis.inWorker = (...args) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
    worker.postMessage(args);
  });

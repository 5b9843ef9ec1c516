import { run } from "./run.js";

globalThis.onmessage = ({ data }) => run(...data).then(postMessage, reportError);

import { embed } from "@chess-arbiter/embedded";

/** Gives each of the steps to the function whose source is `source`. */
export async function run(source, steps) {
  const [arbiter, outcomeOf] = [await embed(), new Function(`return ${source}`)()];
  return JSON.stringify(await Promise.all(JSON.parse(steps).map((step) => outcomeOf(arbiter, step))));
}

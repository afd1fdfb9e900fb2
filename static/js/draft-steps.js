// A game under way is one form in several steps, each with its own draft. The draft of a step also holds its name and
// all that it would send, since the browser's Forward button leaves a step without sending it.
import { forget, keys, read } from "./draft-store.js";

const stepDrafts = () =>
  keys()
    .map((key) => [key, read(key)?.step])
    .filter(([, step]) => step);
const fieldFor = (step) => `unsent-${step.name}`;

export function carryEarlierSteps(form, data) {
  const earlier = form.dataset.earlier.split(" ");
  for (const [, step] of stepDrafts()) if (earlier.includes(step.name)) data.set(fieldFor(step), step.body);
}

// Not one that has been changed again since.
export function forgetStepsCarriedIn(sent) {
  for (const [key, step] of stepDrafts()) if (sent.get(fieldFor(step)) === step.body) forget(key);
}

export function forgetEveryStep() {
  for (const [key] of stepDrafts()) forget(key);
}

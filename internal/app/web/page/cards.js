// A card for each job: its progress while it runs, and then its answer.

import { act } from "./actions.js";
import { element, make, pick, scrollToBoard, setText } from "./dom.js";
import { isRunning, saveFilm, stopJob } from "./jobs.js";
import { fail } from "./notice.js";
import { watchUniverse } from "./store.js";
import { send } from "./universe.js";
import { keepingInSight } from "./view.js";
import { capitalised, figure } from "./words.js";

/** @import {Finding, Job} from "./types.js" */
/** @typedef {{article: HTMLElement, job: Job}} Card */

/** @type {Map<string, Card>} By the job's kind. A card is changed in place, since a finger may be on its button. */
const cards = new Map();

/**
 * @param {Job} job
 * @returns {Card}
 */
function newCard(job) {
  const article = document.importNode(pick(".job", HTMLElement, pick("#job", HTMLTemplateElement).content), true);
  article.id = `${job.kind}-job`;
  const card = { article, job };
  /** @type {Record<string, () => void>} */
  const commands = {
    ".stop": () => stopJob(card.job),
    ".apply": () => act(() => keepingInSight(() => send("POST", `/jobs/${card.job.id}/apply`))),
    ".download": () => saveFilm(card.job).catch(fail),
    ".drop": () => drop(card.job),
  };
  for (const [selector, command] of Object.entries(commands)) {
    pick(selector, HTMLButtonElement, article).addEventListener("click", command);
  }
  return card;
}

/**
 * Dismisses an answer. That of a task would come again, so the task ends.
 * @param {Job} job
 */
function drop(job) {
  if (job.kind === "task") act(() => send("POST", "/task"));
  else send("DELETE", `/jobs/${job.id}`).catch(fail);
}

/** @param {Finding} object */
function objectItem(object) {
  const item = make("li", make("span", `${figure(object.count)} × ${object.name || object.apgcode}`));
  item.title = object.apgcode;
  if (object.thumbnail) item.prepend(Object.assign(new Image(), { src: object.thumbnail, alt: "" }));
  return item;
}

/** @param {Job} job */
function detailsOf({ findings, rows }) {
  if (rows) return [Object.assign(make("pre", rows), { tabIndex: 0 })];
  if (!findings) return [];
  const facts = findings.facts.flatMap(([label, value]) => [make("dt", label), make("dd", value)]);
  return [make("dl", ...facts), make("ul", ...findings.objects.map(objectItem))];
}

/**
 * @param {Card} card
 * @param {boolean} isNews The card has not shown this job in this status.
 */
function show({ article, job }, isNews) {
  const part = (/** @type {string} */ selector) => pick(selector, HTMLElement, article);
  article.dataset.status = job.status;
  article.ariaBusy = String(isRunning(job));
  setText(part(".text"), capitalised(job.text));
  setText(part(".seconds"), `${job.seconds ?? 0} s`);
  setText(part(".apply"), job.action ?? "");
  part(".running").hidden = !isRunning(job);
  part(".drop").hidden = isRunning(job);
  part(".apply").hidden = !job.action;
  part(".download").hidden = !job.has_file;
  if (job.done === undefined) part("progress").removeAttribute("value");
  else part("progress").setAttribute("value", String(job.done));
  if (isNews) part(".details").replaceChildren(...detailsOf(job));
}

/** @param {Job} job */
const stageOf = (job) => [job.id, job.status, job.action].join(" ");

export function setUpCards() {
  watchUniverse(({ jobs }) => {
    for (const [kind, card] of cards) {
      if (jobs.some((job) => job.kind === kind)) continue;
      card.article.remove();
      cards.delete(kind);
    }
    for (const job of jobs) {
      const known = cards.get(job.kind);
      const card = known ?? newCard(job);
      const isNews = !known || stageOf(card.job) !== stageOf(job);
      card.job = job;
      show(card, isNews);
      if (known) continue;
      cards.set(job.kind, card);
      element("jobs").prepend(card.article);
      scrollToBoard();
      pick(".text", HTMLElement, card.article).scrollIntoView({ block: "nearest" });
    }
  });
}

// Polling. A feed keeps its last good data, and knows when that is no longer to be trusted.
import { Problem } from "./api.js";

const USUAL_MILLIS = 2000;
const OVERDUE_MILLIS = 8000;

/** Feeds that start and stop together. */
export class Feeds {
  all = [];
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** `pause` gives the milliseconds between one answer and the next request. */
  add(name, read, pause = () => USUAL_MILLIS) {
    const feed = new Feed(name, read, pause, this.#onChange);
    this.all.push(feed);
    return feed;
  }

  run(wanted) {
    this.all.forEach((feed) => feed.run(wanted));
  }

  refresh() {
    this.all.forEach((feed) => feed.refresh());
  }
}

class Feed {
  data = null;
  readAt = null;
  /** Why the data is stale, if it is. */
  problem = null;
  /** Whether it was read since the feed last started. */
  current = false;

  #read;
  #pause;
  #onChange;
  #running = false;
  #round = 0;
  #timer;

  constructor(name, read, pause, onChange) {
    this.name = name;
    this.#read = read;
    this.#pause = pause;
    this.#onChange = onChange;
  }

  run(wanted) {
    if (wanted !== this.#running) {
      this.#running = wanted;
      this.current = false;
      this.refresh();
    }
  }

  /** For when the question has changed, so that the old answer is none. */
  reset() {
    this.data = this.readAt = this.problem = null;
    this.current = false;
    this.refresh();
  }

  /** Reads at once. An answer that is still on its way is dropped. */
  async refresh() {
    const round = ++this.#round;
    clearTimeout(this.#timer);
    if (!this.#running) {
      return;
    }
    const overdue = () =>
      this.#note({ problem: this.problem ?? new Problem("no answer has come") });
    this.#timer = setTimeout(overdue, OVERDUE_MILLIS);
    const outcome = await this.#attempt();
    if (round === this.#round) {
      clearTimeout(this.#timer);
      this.#note(outcome);
      this.#timer = setTimeout(() => this.refresh(), this.problem ? USUAL_MILLIS : this.#pause());
    }
  }

  async #attempt() {
    try {
      return { data: await this.#read(), readAt: Date.now(), problem: null, current: true };
    } catch (problem) {
      return { problem };
    }
  }

  #note(outcome) {
    Object.assign(this, outcome);
    this.#onChange();
  }
}

// Uploading a release, its plan, and the rollout.
import { Problem, path } from "../core/api.js";
import { h, livePage } from "../core/dom.js";
import { listed, plural, release, word } from "../core/format.js";
import { Action, badge, button, card, choice, facts, field, form } from "../core/widgets.js";
import { needsRole, progress, table } from "../core/widgets.js";

/** The API's limit. A board hangs up on a longer upload, and a browser then hides its answer. */
const MOST_MIB = 128;

export function upgradesPage(session) {
  const { api, feeds, may } = session;
  const preparing = new Action(session);
  const steering = new Action(session);
  const upgrade = feeds.add("upgrade", () => api.read("/upgrade"));
  /** The release that was planned, with the address of the board that keeps it. */
  let planned = null;

  function plan(fields) {
    preparing.run(async () => {
      planned = null;
      const body = fields.get("archive");
      if (body.size > MOST_MIB * 2 ** 20) {
        throw new Problem(`a release has at most ${MOST_MIB} MiB`);
      }
      const at = api.board;
      const boards = listed(fields.get("boards")).join();
      const stored = await api.change("POST", "/releases", { at, body });
      const url = path`/releases/${stored.digest}`;
      const plans = await api.change("POST", `${url}/plan`, { at, query: { boards } });
      planned = { at, url, boards, stored, plans };
      return `Release ${release(stored)} is verified. Nothing has changed yet.`;
    });
  }

  function apply(fields) {
    const { at, url, boards, stored, plans } = planned;
    const query = { boards, ...options(fields) };
    preparing.run(
      async () => {
        await api.change("POST", `${url}/apply`, { at, query });
        planned = null;
        return `The rollout of ${release(stored)} has begun.`;
      },
      `Roll ${stored.version} out to ${plural(plans.length, "board")}?`,
    );
  }

  function steer({ verb, question }) {
    steering.run(async () => {
      await api.change("POST", `/upgrade/${verb.toLowerCase()}`);
      return `${verb}: accepted.`;
    }, question);
  }

  return livePage(() => {
    const rollout = upgrade.data?.rollout;
    const admin = may("ADMIN");
    const controls = (rollout && admin ? moves(rollout) : []).map((move) =>
      button(move.verb, () => steer(move)),
    );
    return [
      h("h1", "Upgrades"),
      card("upload", "New release", admin ? upload(plan) : needsRole("ADMIN"), preparing.view()),
      planned && planCard(planned, applyForm(api.status.chassis, apply)),
      rollout && rolloutCard(rollout, h("div.buttons", controls), steering.view()),
      card("boards", "What the boards run", boardTable(upgrade.data?.boards)),
    ];
  });
}

/** What can be done with a rollout as it stands. */
function moves({ state, undoing, steps }) {
  const some = (phase) => steps.some((step) => step.phase === phase);
  const held = state === "PAUSED" || state === "FAILED";
  const atRest = state !== "RUNNING" && !some("UNDER_WAY");
  return [
    state === "RUNNING" && { verb: "Pause" },
    held && { verb: "Resume" },
    (held || state === "RUNNING") && {
      verb: "Abort",
      question: "End the rollout? Each board keeps what it has.",
    },
    atRest &&
      !undoing &&
      steps.some(({ phase }) => phase !== "WAITING") && {
        verb: "Undo",
        question: "Roll each board back to what it ran before?",
      },
  ].filter(Boolean);
}

function upload(submit) {
  return form(
    submit,
    field("Signed archive", { name: "archive", type: "file", required: true }),
    field("Boards", { name: "boards", size: 30, placeholder: "all" }),
    h("button.main", "Upload and plan"),
  );
}

function options(fields) {
  const soak = fields.get("soak");
  return {
    canary: fields.get("canary"),
    group: fields.get("group"),
    soakMillis: soak && String(soak * 1000),
    inPlace: fields.has("inPlace"),
    allowDowngrade: fields.has("allowDowngrade"),
  };
}

function applyForm(chassis, submit) {
  const canaries = [["", "The first"], ...chassis.map(({ name }) => [name, name])];
  return form(
    submit,
    choice("Canary", { name: "canary" }, canaries),
    field("Soak, seconds", { name: "soak", type: "number", min: 0, placeholder: 10 }),
    field("Chassis at once", { name: "group", type: "number", min: 1, placeholder: 4 }),
    field("In place", { name: "inPlace", type: "checkbox" }),
    field("Allow a downgrade", { name: "allowDowngrade", type: "checkbox" }),
    h("button.main", "Apply"),
  );
}

/** Boards with the same plan share a row. */
function planCard({ stored, plans }, applying) {
  const alike = d3.groups(plans, (plan) => JSON.stringify({ ...plan, board: null }));
  const change = ({ action, bundle, why }) =>
    h("p", h("strong", word(action)), " ", h("code", bundle), `: ${why}`);
  const columns = {
    Boards: (same) => same.map((plan) => plan.board).join(", "),
    From: ([plan]) => [release(plan.from), plan.downgrade && h("p.badge.warn", "▲ a downgrade")],
    Changes: ([{ changes, newJvm }]) => [
      newJvm.length > 0 && h("p", h("strong", "▲ The JVM restarts"), ` for ${newJvm.join(", ")}`),
      changes.length > 0 ? changes.map(change) : "No bundle changes.",
    ],
  };
  const rows = alike.map(([, same]) => same);
  const list = table(rows, columns, { none: "No board is concerned." });
  return card("plan", `Plan for ${release(stored)}`, list, applying);
}

function rolloutCard({ state, undoing, steps }, ...controls) {
  const done = steps.filter((step) => step.phase === "DONE").length;
  const columns = {
    Wave: (step) => (step.wave === 0 ? "canary" : step.wave),
    Board: (step) => step.board,
    Phase: (step) => badge(step.phase),
    From: (step) => release(step.from),
    To: (step) => release(step.to),
    Problem: (step) => step.problem,
  };
  return card(
    "rollout",
    undoing ? "Last rollout: an undo" : "Last rollout",
    facts({
      State: badge(state),
      Boards: [progress(done, steps.length), ` ${done} of ${steps.length} are done`],
    }),
    controls,
    table(steps, columns, { none: "No board had to change." }),
  );
}

function boardTable(boards) {
  const columns = {
    Board: (report) => report.board,
    Release: (report) => release(report.release),
    Features: (report) => report.features.join(", "),
    "Last change": ({ progress }) => progress && [badge(progress.stage), " ", progress.detail],
  };
  return table(boards, columns, { none: "No board reports." });
}

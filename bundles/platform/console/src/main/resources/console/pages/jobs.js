// The grid: submitting jobs, and following their parts.
import { Problem, path } from "../core/api.js";
import { h, livePage, s } from "../core/dom.js";
import { figure, percent, time, word } from "../core/format.js";
import { Action, badge, button, card, choice, facts, field, form } from "../core/widgets.js";
import { progress, table } from "../core/widgets.js";

const LIST_MILLIS = 4000;
const JOB_MILLIS = 1000;
const MOST_RESULT_CHARS = 20_000;

export function jobsPage(session) {
  const { api, feeds, render } = session;
  const submitting = new Action(session);
  const cancelling = new Action(session);
  const ofCnms = (path) => () => api.read(path, { at: api.cnms });
  const jobs = feeds.add("jobs", ofCnms("/jobs"), () => LIST_MILLIS);
  const agents = feeds.add("agents", ofCnms("/agents"), () => LIST_MILLIS);
  const agencies = feeds.add("agencies", ofCnms("/agencies"), () => LIST_MILLIS);
  const shown = feeds.add("job", readJob, () => JOB_MILLIS);
  let chosen = "";
  let argumentRows = 2;

  /** An ended job changes no more. Its result stays text, so that it keeps every digit. */
  async function readJob() {
    if (!chosen || shown.data?.endedAt) {
      return shown.data;
    }
    const at = api.cnms;
    const job = await api.readIfThere(path`/jobs/${chosen}`, { at });
    const done = job?.state === "DONE";
    return done ? { ...job, result: await api.readText(`/jobs/${job.id}/result`, { at }) } : job;
  }

  function submit(fields) {
    submitting.run(async () => {
      const job = await api.change("POST", "/jobs", { at: api.cnms, body: request(fields) });
      location.hash = `jobs/${job.id}`;
      return `Job ${job.id} is queued.`;
    });
  }

  function cancel({ id }) {
    cancelling.run(async () => {
      const job = await api.change("POST", `/jobs/${id}/cancel`, { at: api.cnms });
      return `Job ${id} has ended as ${word(job.state)}.`;
    }, `Cancel job ${id}?`);
  }

  function addArgument() {
    argumentRows++;
    render();
  }

  const columns = {
    Job: ({ id }) => h("a", { href: `#jobs/${id}` }, `Job ${id}`),
    State: (job) => badge(job.state),
    Saved: (job) => progress(job.done, job.units),
    Runs: command,
    Owner: (job) => job.owner + (job.origin ? `@${job.origin}` : ""),
    Submitted: (job) => h("time", time(job.submittedAt)),
    Action: (job) => !job.endedAt && button("Cancel", () => cancel(job), `Cancel job ${job.id}`),
  };

  return livePage((id) => {
    if (id !== chosen) {
      chosen = id;
      shown.reset();
    }
    const job = shown.data;
    const latest = jobs.data && d3.sort(jobs.data, ({ id }) => -id);
    const rows = latest?.map((each) => (each.id === job?.id ? job : each));
    const list = table(rows, columns, { none: "No jobs.", key: ({ id }) => id });
    return [
      h("h1", "Jobs"),
      card(
        "new-job",
        "New job",
        newJob(agents.data ?? [], argumentRows, addArgument, submit),
        submitting.view(),
      ),
      job ? details(job) : chosen && shown.current && h("p.hint", "You have no such job."),
      card("jobs", "Jobs", list, cancelling.view()),
      card("agencies", "Agencies", agencyTable(agencies.data?.agencies)),
    ];
  });
}

function request(fields) {
  const names = fields.getAll("argument").map((name) => name.trim().replace(/^--/, ""));
  const given = d3.zip(names, fields.getAll("value")).filter(([name, value]) => name || value);
  const named = new Set(given.map(([name]) => name).filter(Boolean));
  if (named.size < given.length) {
    throw new Problem("each argument needs a name of its own");
  }
  const number = (name) => (fields.get(name) ? Number(fields.get(name)) : undefined);
  return {
    agent: fields.get("agent"),
    arguments: Object.fromEntries(given),
    cores: number("cores"),
    memoryMiB: number("memoryMiB"),
    nodes: number("nodes"),
    near: fields.get("near").trim() || undefined,
  };
}

function newJob(agents, argumentRows, addArgument, submit) {
  const published = agents.map(({ name, version }) => [name, `${name} ${version}`]);
  const argument = () =>
    h(
      "span.pair",
      field("Argument", { name: "argument", size: 8 }),
      field("Value", { name: "value", size: 12 }),
    );
  return form(
    submit,
    choice("Agent", { name: "agent", required: true }, published),
    h("span.pairs", d3.range(argumentRows).map(argument)),
    button("Add an argument", addArgument),
    h("span.break"),
    field("Cores a part", { name: "cores", type: "number", min: 1, placeholder: 1 }),
    field("MiB a part", { name: "memoryMiB", type: "number", min: 0, placeholder: 0 }),
    field("Most agencies", { name: "nodes", type: "number", min: 1, placeholder: "all" }),
    field("Near endpoint", { name: "near", size: 14 }),
    h("button.main", "Submit"),
  );
}

function command({ agent, request }) {
  const given = Object.entries(request.arguments).map(([name, value]) => ` --${name} ${value}`);
  return h("code", agent.name, given.join(""));
}

const size = (part) => BigInt(part.end) - BigInt(part.from);
const place = (part) => (part.region ? `region ${part.region}` : part.agency);

function details(job) {
  const move = ({ from, to, reason, position }) =>
    h("p", `${from} → ${to} at ${figure(position)}: ${word(reason)}`);
  const columns = {
    Units: (part) => `${figure(part.from)} to ${figure(BigInt(part.end) - 1n)}`,
    State: (part) => badge(part.state),
    Saved: (part) => progress(part.done, size(part)),
    Agency: place,
    Migrations: (part) => part.migrations.map(move),
  };
  return card(
    "job",
    `Job ${job.id}`,
    facts({
      State: [badge(job.state), " ", job.note],
      Runs: command(job),
      Saved: `${figure(job.done)} of ${figure(job.units)} units`,
      Result: job.result && result(job),
    }),
    job.units > 0 && strip(job),
    table(job.parts, columns, { none: "It has no parts yet." }),
  );
}

function result({ id, result }) {
  const cut = result.length > MOST_RESULT_CHARS;
  return [
    h("pre#result", result.slice(0, MOST_RESULT_CHARS)),
    cut && h("p.hint", "This is its start. ", h("code", `rioja job result ${id}`), " gives all."),
  ];
}

/** The job's whole range, with each part in its place. The table says the same in words. */
function strip(job) {
  const share = (units) => `${(100 * Number(units)) / Number(job.units)}%`;
  const first = BigInt(d3.least(job.parts, (part) => part.from)?.from ?? 0);
  const piece = (part) =>
    s(
      "svg",
      { x: share(BigInt(part.from) - first), width: share(size(part)) },
      s("rect.saved", { width: `${percent(part.done, size(part))}%`, height: "100%" }),
      s("rect.part", { width: "100%", height: "100%" }),
      s("text", { x: 8, y: 20 }, place(part)),
    );
  return s("svg.strip", { "aria-hidden": "true" }, job.parts.map(piece));
}

function agencyTable(agencies) {
  const columns = {
    Board: (agency) => agency.board,
    State: (agency) => badge(agency.state),
    Parts: (agency) => agency.parts,
    "Free cores": ({ free, capacity }) => `${free.cores} of ${capacity.cores}`,
    "Free MiB": ({ free, capacity }) => `${free.memoryMiB} of ${capacity.memoryMiB}`,
    Speed: (agency) => figure(agency.capacity.speed),
  };
  return table(agencies, columns, { none: "No board has the feature grid." });
}

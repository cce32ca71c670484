// The REST API of a region. It asks one board, and moves to another when that one fails.

const STATUS_MILLIS = 4000;
const READ_MILLIS = 25_000;
const CHANGE_MILLIS = 300_000;
const PROBES_AT_ONCE = 4;

/** A failure whose message is fit to show. Without a status, the board did not answer. */
export class Problem extends Error {
  constructor(message, { status, unreached } = {}) {
    super(message);
    this.status = status;
    this.unreached = unreached;
  }

  get isAboutTheRequest() {
    return this.status === 400 || this.status === 404;
  }
}

export class Api {
  /** The address of the board that is asked. */
  board = location.origin;
  /** What that board last said of itself and its region. */
  status = null;
  token = "";
  onUnauthorized = () => {};

  /** Each board's name by its address; those not tried for longest come first. */
  #known = new Map();
  /** By address: ends the reads that still wait for a board, once another has taken its place. */
  #reads = new Map();

  /** The address of the active CNMS's board. */
  get cnms() {
    const active = this.status?.cnms[0];
    // The present address may be a tunnel that only this browser has. And without a CNMS to ask,
    // the present board says why.
    const elsewhere = active && active.board !== this.status.board && originOf(active);
    return elsewhere || this.board;
  }

  /** Stays with the present board while it answers and reaches etcd, or else finds a better one. */
  async locate() {
    const own = this.#probe(this.board);
    const found = await own.then(requireEtcd).catch(() => this.#probeOthers(own));
    this.#adopt(found);
    for (const [address, reads] of this.#reads) {
      if (address !== this.board && address !== this.cnms) {
        reads.abort();
        this.#reads.delete(address);
      }
    }
  }

  async read(path, options) {
    return parse(await this.readText(path, options));
  }

  async readText(path, { at = this.board, query } = {}) {
    const reads = this.#reads.get(at) ?? new AbortController();
    this.#reads.set(at, reads);
    const signal = AbortSignal.any([reads.signal, AbortSignal.timeout(READ_MILLIS)]);
    return this.#request(at, path, query, { signal });
  }

  /** Gives null for a name that the board does not know or take. */
  async readIfThere(path, options) {
    return this.read(path, options).catch((problem) =>
      problem.isAboutTheRequest ? null : Promise.reject(problem),
    );
  }

  /** Sends a change, and never repeats it. The body is a file, or else is sent as JSON. */
  async change(method, path, { at = this.board, query, body } = {}) {
    const request = {
      method,
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(CHANGE_MILLIS),
    };
    try {
      return parse(await this.#request(at, path, query, request));
    } catch (problem) {
      throw problem.status ? problem : new Problem(`${problem.message}; it may have taken effect`);
    }
  }

  async #probe(address) {
    const signal = AbortSignal.timeout(STATUS_MILLIS);
    return { address, status: parse(await this.#request(address, "/status", {}, { signal })) };
  }

  /** A few at a time, as a region may have hundreds. If none reaches etcd, any board will do. */
  async #probeOthers(own) {
    const others = [...this.#known].filter(([address]) => address !== this.board);
    const probes = others.slice(0, PROBES_AT_ONCE).map(([address, name]) => {
      this.#known.delete(address);
      this.#known.set(address, name);
      return this.#probe(address);
    });
    return Promise.any(probes.map((probe) => probe.then(requireEtcd)))
      .catch(() => own)
      .catch((problem) => Promise.any(probes).catch(() => Promise.reject(problem)));
  }

  #adopt({ address, status }) {
    this.board = address;
    this.status = status;
    status.cnms.filter(originOf).forEach((each) => this.#known.set(originOf(each), each.board));
    this.#known.set(address, status.board);
  }

  async #request(address, path, query = {}, request) {
    const given = Object.entries(query).filter(([, value]) => value);
    const search = given.length > 0 ? `?${new URLSearchParams(given)}` : "";
    const headers = { Authorization: `Bearer ${this.token}` };
    const url = `${address}/api/v1${path}${search}`;
    const [response, text] = await fetch(url, { ...request, headers, redirect: "error" })
      .then(async (response) => [response, await response.text()])
      .catch(() => {
        const name = this.#known.get(address) ?? address;
        throw new Problem(`${name} does not answer`, { unreached: address });
      });
    if (response.ok) {
      return text;
    }
    const described = response.headers.get("Content-Type")?.startsWith("application/problem+json");
    const detail = described ? parse(text).detail : `the board answered ${response.status}`;
    const problem = new Problem(detail, { status: response.status });
    // Another board may only have missed the token's making.
    if (response.status === 401 && address === this.board) {
      this.onUnauthorized(problem);
    }
    throw problem;
  }
}

/** A template tag for a path, in which each value stays one segment. */
export function path(texts, ...values) {
  return String.raw(texts, ...values.map(encodeURIComponent));
}

/** The token goes to no other board without TLS. */
function originOf({ address }) {
  return address.startsWith("https://") && URL.canParse(address) && new URL(address).origin;
}

function requireEtcd(found) {
  if (!found.status.etcd.reachable) {
    throw new Problem(`${found.status.board} does not reach etcd`);
  }
  return found;
}

/** A job's range may exceed a double. Such a number becomes a BigInt. */
function parse(text) {
  const exactly = (key, value, { source } = {}) =>
    Math.abs(value) > Number.MAX_SAFE_INTEGER && /^\d+$/.test(source) ? BigInt(source) : value;
  return JSON.parse(text, /:\d{16}/.test(text) ? exactly : undefined);
}

// The login. A token is kept for the life of the tab, so that a reload does not ask again.
import { Api } from "./core/api.js";
import { h } from "./core/dom.js";
import { field } from "./core/widgets.js";
import { openShell } from "./shell.js";

const TOKEN = "rioja.token";

const api = new Api();

/** Does not reload, since the board that served the page may be gone. */
function logOut(reason) {
  sessionStorage.removeItem(TOKEN);
  api.token = "";
  showLogin(reason);
}

async function logIn(token) {
  try {
    api.token = token;
    await api.locate();
    const caller = await api.read("/whoami");
    sessionStorage.setItem(TOKEN, token);
    openShell(api, caller, logOut);
  } catch (problem) {
    showLogin(problem.message);
  }
}

function submit(event) {
  event.preventDefault();
  const token = event.target.elements.token.value.trim();
  if (/^[!-~]+$/.test(token)) {
    event.target.querySelector("button").disabled = true;
    logIn(token);
  } else {
    showLogin("a token is one word of ASCII letters, digits and signs");
  }
}

function showLogin(complaint) {
  const form = h(
    "form.card.login",
    { onsubmit: submit },
    h("img", { src: "icon.svg", alt: "", width: 48, height: 48 }),
    h("h1", "Rioja"),
    field("Token", { name: "token", type: "password", required: true }),
    h("p.hint", "The root token, or one from ", h("code", "rioja token create"), "."),
    complaint && h("p.outcome.bad", { role: "alert" }, "✕ ", complaint),
    h("button.main", "Log in"),
  );
  document.title = "Log in · Rioja";
  document.body.replaceChildren(h("main.centred", form));
  form.elements.token.focus();
}

const saved = sessionStorage.getItem(TOKEN);
if (saved) {
  logIn(saved);
} else {
  showLogin();
}

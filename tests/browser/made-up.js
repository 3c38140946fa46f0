// A made-up language, in which any test of the site can run. With PIPMILL_LANGUAGE=made-up, each
// export is translated, and each page is watched for English and for anything too wide for 320 px.
//
// Every letter gets a look-alike, and each word is drawn out until it is 40% longer, so that
// "Roll {count}" becomes "Ŕöľľøø {count}". That can be undone, and so the tests still speak English.

export const IS_MADE_UP = process.env.PIPMILL_LANGUAGE === "made-up";

const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ALIKE = "áƀçđéƒĝĥíĵķľɱñöþɋŕšţüṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĽṀÑÖÞɊŔŠŢÜṼŴẊÝŽ";
const FILLER = "ø";
const ALPHABET = { PLAIN, ALIKE, FILLER };

function translate(text, { PLAIN, ALIKE, FILLER }) {
  return text.replace(/\{\w+\}|[a-z]+/gi, (word) => {
    if (word.startsWith("{")) return word;
    // The space after a word counts towards its length.
    const filling = FILLER.repeat(Math.round(0.4 * (word.length + 1)));
    return word.replace(/[a-z]/gi, (letter) => ALIKE[PLAIN.indexOf(letter)]) + filling;
  });
}

/** `value`, with any text in it as it was in English. */
function inEnglish(value) {
  if (typeof value === "string") {
    return [...value.replaceAll(FILLER, "")].map((it) => PLAIN[ALIKE.indexOf(it)] ?? it).join("");
  }
  if (Array.isArray(value)) return value.map(inEnglish);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, inEnglish(it)]));
}

/** A pattern for what `wanted` matches, in either language. */
function inEither(wanted, isExact) {
  if (typeof wanted === "string") {
    const source = wanted
      .trim()
      .replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")
      .replace(/\s+/g, "\\s+");
    wanted = isExact ? new RegExp(`^\\s*${source}\\s*$`) : new RegExp(source, "i");
  }
  const source = wanted.source.replace(/\\.|\[.*?\]|[a-z]/gi, (part) => {
    if (part === "\\w") return `[\\w${ALIKE}${FILLER}]`;
    return part.length > 1 ? part : `(?:[${part}${ALIKE[PLAIN.indexOf(part)]}]${FILLER}*)`;
  });
  return new RegExp(source, wanted.flags);
}

/** The words of the names, titles and reasons that the tests have typed. */
const untranslated = new Set();

export function noteTyped(text) {
  for (const word of `${text}`.match(/[a-z]{2,}/gi) ?? []) untranslated.add(word);
}

/** Gives a calendar a site in the made-up language, from its next export. */
export function translateSite(bundle) {
  const english = bundle.pipmill(["site", "strings"]).toml.replace(/^#.*/gm, "");
  bundle.write(
    "site/strings.toml",
    english.replace(/"(.*?)"/g, (_, text) => `"${translate(text, ALPHABET)}"`),
  );
  bundle.write("pipmill.toml", "[site]\nlanguage = 'en-GB-madeup'");
}

/** Runs in each page. It tells `noticed` of any English word, and of anything that overflows. */
function watchPage(translate, alphabet) {
  // The browser knows no such language, so its dates and lists are translated here.
  const { get } = Object.getOwnPropertyDescriptor(Intl.DateTimeFormat.prototype, "format");
  const { formatToParts } = Intl.ListFormat.prototype;
  Object.defineProperty(Intl.DateTimeFormat.prototype, "format", {
    get() {
      return (date) => translate(get.call(this)(date), alphabet);
    },
  });
  Object.assign(Intl.ListFormat.prototype, {
    formatToParts(things) {
      const say = ({ type, value }) => (type === "literal" ? translate(value, alphabet) : value);
      return formatToParts.call(this, things).map((part) => ({ ...part, value: say(part) }));
    },
    format(things) {
      return this.formatToParts(things)
        .map(({ value }) => value)
        .join("");
    },
  });

  const seen = new Set();
  const notice = (kind, text) => seen.has(text) || window.noticed(kind, seen.add(text) && text);
  const read = (text) => /[a-z]{2}/i.test(text ?? "") && notice("english", text);
  function readAll() {
    for (const element of document.querySelectorAll(":not(script, style, noscript)")) {
      for (const node of element.childNodes) if (node instanceof Text) read(node.data);
      for (const name of ["aria-label", "alt", "title", "placeholder"])
        read(element.getAttribute(name));
    }
    read(document.querySelector("meta[name=description]")?.content);
  }
  function measure() {
    const isStyled = [...document.querySelectorAll("link[rel=stylesheet]")].every(
      ({ sheet }) => sheet,
    );
    if (innerWidth !== 320 || !isStyled || document.documentElement.style.fontSize) return;
    for (const element of document.querySelectorAll(
      "html, dialog, .panel, .button, button:not(.die, .offer), th, td, h1, h2",
    )) {
      const isCut = getComputedStyle(element).textOverflow === "ellipsis";
      if (element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 1 && !isCut) {
        notice(
          "overflow",
          `${location.pathname} ${element.localName}#${element.id} ${element.innerText.slice(0, 40)}`,
        );
      }
      for (const side of ["::before", "::after"])
        read(getComputedStyle(element, side).content.match(/".*"/)?.[0]);
    }
  }
  // The tests' clock may have stopped the page's timers, but not its messages.
  const { port1, port2 } = new MessageChannel();
  let isDue = false;
  port1.onmessage = () => {
    isDue = false;
    measure();
  };
  const changed = () => {
    readAll();
    if (!isDue) port2.postMessage((isDue = true));
  };
  addEventListener("DOMContentLoaded", () => {
    new MutationObserver(changed).observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["aria-label", "hidden", "open"],
    });
    changed();
  });
}

/** Whether a word is a test's own, the start of one as the card shortens it, or part of a code. */
const isUntranslated = (word) =>
  !/[a-z]/.test(word) || [...untranslated].some((typed) => typed.startsWith(word));

/** Adds to `errors` whatever the pages of `context` show in English, or too wide. */
export async function watchLanguage(context, errors) {
  await context.exposeFunction("noticed", (kind, text) => {
    const words = text.replace(/https?:\S+|^(\w{5}-){3}\w{5}$/g, "").match(/[a-z]{2,}/gi) ?? [];
    if (kind !== "english" || !words.every(isUntranslated)) errors.push(`${kind}: ${text}`);
  });
  await context.addInitScript(`(${watchPage})(${translate}, ${JSON.stringify(ALPHABET)})`);
}

/** Has Playwright find things by their English words, and read them out in English. */
export function teachPlaywright(page) {
  if (page.constructor.isTaught) return;
  page.constructor.isTaught = true;
  const kinds = [page, page.locator("html")].map(Object.getPrototypeOf);
  function wrap(names, around) {
    for (const kind of kinds) {
      for (const name of names.filter((name) => kind[name])) {
        const original = kind[name];
        kind[name] = function (...given) {
          return around((...changed) => original.apply(this, changed), given, this);
        };
      }
    }
  }
  const options = (given) => {
    if (given?.constructor !== Object) return given;
    const texts = ["name", "hasText", "hasNotText"].filter((name) => given[name]);
    return {
      ...given,
      ...Object.fromEntries(texts.map((name) => [name, inEither(given[name], given.exact)])),
    };
  };
  wrap(["getByRole", "locator", "filter"], (call, given) => call(...given.map(options)));
  wrap(["getByText", "getByLabel"], (call, [text, how]) => call(inEither(text, how?.exact)));
  const readers = ["textContent", "innerText", "allInnerTexts", "allTextContents", "getAttribute"];
  wrap([...readers, "title", "inputValue", "evaluate", "evaluateAll"], (call, given) =>
    call(...given).then(inEnglish),
  );
  wrap(["fill"], (call, given) => call(...given, noteTyped(given[0])));
  wrap(["selectOption"], async (call, [choice], list) => {
    await list.waitFor({ state: "attached" });
    const named = await list.locator("option", { hasText: new RegExp(`^${choice}$`) }).all();
    return call(named.length > 0 ? await named[0].evaluate(({ index }) => ({ index })) : choice);
  });
}

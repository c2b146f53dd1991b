import { searchSections } from "./search-query.js";

const MAX_RESULTS = 20;
const query = new URLSearchParams(location.search).get("q") ?? "";
const status = document.querySelector("#search-status");
const input = document.querySelector(".bd-search-container input");
status.textContent = "";
input.value = query;
input.focus();

const { sections, words, unknownWords } = await searchSections(query, MAX_RESULTS);
for (const { title, url, excerpt } of sections) {
  const item = document.createElement("li");
  item.innerHTML = `<a></a><p>${excerpt}</p>`; // Pagefind escapes the excerpt
  // Highlight the matched words too, which can be inflections of the query words.
  const matchedWords = [...item.querySelectorAll("mark")].map((mark) => mark.textContent);
  const highlightedWords = new Set([...words, ...matchedWords].join(" ").match(/[\p{L}_]{3,}/gu));
  const target = new URL(url, location);
  target.searchParams.set("highlight", [...highlightedWords].join(" "));
  Object.assign(item.firstChild, { href: target, textContent: title });
  document.querySelector("ul.search").append(item);
}
if (query) {
  const summary = sections.length ? "The best matches come first." : "No section matches.";
  status.textContent = summary + (unknownWords.length ? ` Not found: ${unknownWords.join(", ")}.` : "");
}

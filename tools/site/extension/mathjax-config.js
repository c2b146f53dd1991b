// Runs MathJax without a browser or Node. mathjax.py defines `sources`.
var global = globalThis;
var MathJax = {
  loader: {
    load: Object.keys(sources).map((name) => name.replace("input/tex/extensions", "[tex]")),
    paths: { mathjax: "" },
    require: (path) => (0, eval)(sources[path.replace(/^\/|\.js$/g, "")]),
  },
  startup: { typeset: false, input: ["tex"] },
  tex: {
    packages: ["base", "ams"],
    formatError: (jax, error) => {
      throw Error(error.message);
    },
  },
  chtml: { fontURL: ".", adaptiveCSS: false },
};

function renderTex(tex, display) {
  return MathJax.startup.adaptor.outerHTML(MathJax.tex2chtml(tex, { display }));
}

function renderStyleSheet() {
  return MathJax.startup.adaptor.textContent(MathJax.chtmlStylesheet());
}

title: aucnotes
author: the aucnotes developers
copyright: ""
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", _build, src, tests, tools]

execute:
  execute_notebooks: "off" # tools/site/extension executes them concurrently
  stderr_output: error

parse:
  myst_enable_extensions: [dollarmath]

latex:
  use_jupyterbook_latex: false # it would number the figures a second time

repository:
  url: "" # tools/site/extension fills this in from the publishing workflow's environment

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.viewcode]
  local_extensions:
    tools.site.extension: .
  recursive_update: true
  config:
    language: en
    html_show_copyright: false
    html_context:
      default_mode: auto
    html_math_renderer: typeset
    html_theme_options:
      navbar_persistent: [] # otherwise the mobile menu does not open
      use_fullscreen_button: false
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
    numfig: false # the notebooks contain the numbers
    myst_heading_anchors: 3
    myst_heading_slug_func: tools.notebooks.links.make_anchor
    copybutton_exclude: ".gp, .go" # an example's prompts and output
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    linkcheck_ignore: # these sites answer every automated request with status 403
      - 'https://(\w+\.)?(stackexchange|stackoverflow)\.com/'
    autodoc_typehints: none
    autodoc_member_order: bysource

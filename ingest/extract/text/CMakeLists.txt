mailcell_readers(
  SOURCES
    css.cc
    formats.cc
    html.cc
    html_tree.cc
    plain_text.cc
  PACKAGES gumbo)

mailcell_readers(
  SOURCES
    cards.cc
    css.cc
    formats.cc
    html.cc
    html_tree.cc
    plain_text.cc
    xml.cc
  PACKAGES gumbo pugixml)

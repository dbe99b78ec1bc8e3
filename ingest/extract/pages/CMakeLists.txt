mailcell_readers(
  SOURCES
    formats.cc
    image.cc
    pdf.cc
    pdf_objects.cc
    pdf_page.cc
    pdf_xml.cc
    picture.cc
    recognition.cc
  PACKAGES fontconfig lept poppler pugixml)

# These two are opened at run time, so the build needs only their headers.
pkg_check_modules(recognition REQUIRED tesseract zbar)
target_link_libraries(mailcell_extract PUBLIC ${CMAKE_DL_LIBS})

find_library(MILTER_LIBRARY milter REQUIRED)

mailcell_library(milter FOLDERS . PUBLIC mailcell_intake PRIVATE ${MILTER_LIBRARY})
